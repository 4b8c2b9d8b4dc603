"""The space in which texts are compared: their vectors, joined with their words."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Floats

VECTOR_AXES, WORD_AXES, AXES = 128, 100, 96
WORD_WEIGHT = 0.55
"""The length of the words' part, beside 1 for the vector's."""


@dataclass(frozen=True)
class Axes:
    """Principal axes. mean (H); axes (H x d), the widest first."""

    mean: Floats
    axes: Floats

    @classmethod
    def of(cls, points: Floats, dimensions: int) -> "Axes":
        from sklearn.decomposition import PCA

        with np.errstate(invalid="ignore"):  # Identical points have no variance to explain.
            found = PCA(min(dimensions, *points.shape), svd_solver="covariance_eigh")
            found.fit(points.astype(np.float64))
        axes = np.ascontiguousarray(found.components_.T, np.float32)
        return cls(found.mean_.astype(np.float32), axes)

    def __call__(self, points: Floats) -> Floats:
        """Unit vectors on these axes."""
        return unit((points - self.mean) @ self.axes)


@dataclass(frozen=True)
class Space:
    """vectors: the axes of the encoder's vectors. joint: those of both parts together.

    word_axes (V x d): the latent semantic axes of TF-IDF, with the IDF weights multiplied in.
    """

    vectors: Axes
    word_axes: Floats
    joint: Axes

    @classmethod
    def of(cls, vectors: Floats, counts: csr_array) -> "Space":
        from sklearn.feature_extraction.text import TfidfTransformer
        from sklearn.utils.extmath import randomized_svd

        weighting = TfidfTransformer(sublinear_tf=True)
        tfidf = weighting.fit_transform(counts.astype(np.float32))
        rank = min(WORD_AXES, *counts.shape)
        axes = randomized_svd(tfidf, rank, n_iter=3, random_state=0)[2].T
        word_axes = np.ascontiguousarray(axes * weighting.idf_[:, None], np.float32)
        vector_axes = Axes.of(vectors, VECTOR_AXES)
        both = _side_by_side(vector_axes(vectors), counts, word_axes)
        return cls(vector_axes, word_axes, Axes.of(both, AXES))

    def __call__(self, vectors: Floats, counts: csr_array) -> Floats:
        """(texts x d) unit points. A text without counted words is placed by its vector alone."""
        parts = [slice(first, first + 8192) for first in range(0, len(vectors), 8192)]
        return np.vstack([self._points(vectors[part], counts[part]) for part in parts])

    def _points(self, vectors: Floats, counts: csr_array) -> Floats:
        return self.joint(_side_by_side(self.vectors(vectors), counts, self.word_axes))


def unit(rows: Floats) -> Floats:
    """Each row at length 1; a row of zeros stays so."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


def _side_by_side(vectors: Floats, counts: csr_array, word_axes: Floats) -> Floats:
    damped = counts.astype(np.float32)
    damped.data = 1 + np.log(damped.data)
    return unit(np.hstack([vectors, WORD_WEIGHT * unit(damped @ word_axes)]))
