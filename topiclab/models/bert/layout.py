"""Looking at the clusters: a flat map of the texts, and the texts of each cluster in order."""

from dataclasses import dataclass

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.bert.clusters import Clusters
from topiclab.models.bert.space import Axes
from topiclab.models.threads import single_threaded

MAPPED = 2000


@dataclass(frozen=True)
class Layout:
    """rows, members (D): as in `Clusters`. closeness (D): each text's cosine with its centre.

    mapped (M): the texts on the map, as indices into `rows`. places (M x 2): where they are.
    """

    rows: Ints
    members: Ints
    closeness: Floats
    mapped: Ints
    places: Floats

    def inside(self, cluster: int) -> Ints:
        """The corpus positions of a cluster's texts, the most central first."""
        found = np.flatnonzero(self.members == cluster)
        return self.rows[found[np.argsort(-self.closeness[found], kind="stable")]]


def lay_out(clusters: Clusters, points: Floats, seed: int = 0) -> Layout:
    """t-SNE of a random sample of `points` (D x d), the unit vectors that were clustered."""
    from sklearn.manifold import TSNE

    parts = [slice(first, first + 8192) for first in range(0, len(points), 8192)]
    closeness = [(points[p] * clusters.centres[clusters.members[p]]).sum(axis=1) for p in parts]
    mapped = np.sort(np.random.default_rng(seed).permutation(len(points))[:MAPPED])
    with single_threaded():
        sample = Axes.of(points[mapped], 50)(points[mapped])
        neighbours = min(20, (len(mapped) - 1) / 3)
        tsne = TSNE(perplexity=neighbours, max_iter=400, angle=0.8, random_state=seed)
        places = tsne.fit_transform(sample)
    return Layout(clusters.rows, clusters.members, np.concatenate(closeness), mapped, places)
