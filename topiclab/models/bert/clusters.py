"""Many small clusters of similar texts, each of which becomes one long document."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from topiclab.arrays import Floats, Ints
from topiclab.models.bert.settings import BertSettings
from topiclab.models.bert.space import Space, unit
from topiclab.models.threads import cores, in_parallel, single_threaded
from topiclab.progress import Progress, silent
from topiclab.translations import translatable

TEXTS_A_CLUSTER, MOST_CLUSTERS = 31, 5000
ITERATIONS = 10
SAMPLE = 20_000
"""The most texts that the space and the neighbour graph are learnt from."""
NEIGHBOURS, SMOOTHINGS, GRAPH_AXES = 16, 8, 64

CLUSTERING = translatable("Clustering the texts")


@dataclass(frozen=True)
class Geometry:
    """What the default recipe adds to the clusters.

    points (D x d): the texts in `space`.
    sample (S): the texts in the neighbour graph. smoothed (S x d'): their smoothed points.
    """

    space: Space
    points: Floats
    sample: Ints
    smoothed: Floats


@dataclass(frozen=True)
class Clusters:
    """rows (D): the texts' positions in the corpus. members (D): each one's cluster.

    centres (C x d): unit vectors, in the geometry's space or, without one, the encoder's.
    """

    rows: Ints
    members: Ints
    centres: Floats
    geometry: Geometry | None

    def __len__(self) -> int:
        return len(self.centres)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.members)


def cluster_count(texts: int, settings: BertSettings) -> int:
    """About 31 texts a cluster. The default recipe makes them smaller rather than have few."""
    count = round(texts / TEXTS_A_CLUSTER)
    if settings.recipe == "default":
        count = max(count, min(100, texts // 3))
    return min(texts, settings.clusters or max(2, min(count, MOST_CLUSTERS)))


def cluster_texts(
    vectors: Floats,
    counts: csr_array,
    rows: Ints,
    settings: BertSettings = BertSettings(),
    seed: int = 0,
    progress: Progress = silent,
    distinct: int | None = None,
) -> Clusters:
    """`vectors` (D x H) and `counts` (D x V) describe the texts at `rows`, in a shuffled order.

    distinct: the geometry is learnt from no more than this many of the first texts.
    """
    progress(0, CLUSTERING)
    random, geometry = np.random.default_rng(seed), None
    if settings.recipe == "default":
        sample = np.arange(min(distinct or len(rows), SAMPLE))
        with single_threaded():
            space = Space.of(vectors[sample], counts[sample])
            points = space(vectors, counts)
            smoothed = smooth(unit(points[sample, :GRAPH_AXES]))
        geometry = Geometry(space, points, sample, smoothed)
    points = geometry.points if geometry else vectors.astype(np.float32)
    members, centres = cosine_kmeans(points, cluster_count(len(rows), settings), random, progress)
    return Clusters(rows, members, centres, geometry)


def cosine_kmeans(
    points: Floats, count: int, random: np.random.Generator, progress: Progress = silent
) -> tuple[Ints, Floats]:
    """Each unit point's cluster, and the unit centres: at most `count`, and none empty."""
    distinct = np.unique(np.einsum("nd,d->n", points, random.random(points.shape[1])), True)[1]
    centres = points[random.permutation(np.sort(distinct))[:count]]
    members = nearest(points, centres)
    for iteration in range(ITERATIONS):
        progress((iteration + 1) / (ITERATIONS + 1), CLUSTERING)
        centres = unit(joining(members, len(centres)) @ points)
        members, before = nearest(points, centres), members
        if np.mean(members != before) < 0.01:
            break
    used, members = np.unique(members, return_inverse=True)
    return members.astype(np.int32), centres[used]


def nearest(points: Floats, centres: Floats) -> Ints:
    """The centre with which each point has the highest cosine."""
    found = np.empty(len(points), np.int32)

    def fill(first: int) -> None:
        found[first : first + 1024] = (points[first : first + 1024] @ centres.T).argmax(axis=1)

    list(in_parallel(fill, range(0, len(points), 1024), cores()))
    return found


def joining(members: Ints, count: int) -> csr_array:
    """(count x D) ones: times a matrix with a row for each text, it sums each cluster's rows."""
    at = (members, np.arange(len(members)))
    return csr_array((np.ones(len(members), np.int8), at), shape=(count, len(members)))


def smooth(points: Floats) -> Floats:
    """Each point, moved again and again to the mean of its nearest neighbours.

    That draws a dense region together whatever its shape, which k-means alone cannot follow.
    A small corpus has too few texts in each region for much of it.
    """
    from sklearn.neighbors import kneighbors_graph

    neighbours = int(np.clip(len(points) // 60, 2, NEIGHBOURS))
    links = csr_array(kneighbors_graph(points, neighbours, include_self=True), dtype=np.float32)
    links = links + links.T
    walk = diags_array(1 / links.sum(axis=1)) @ links
    for _ in range(min(SMOOTHINGS, len(points) // 500)):
        points = walk @ points
    return unit(points)
