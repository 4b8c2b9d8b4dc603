"""LDA by zero-order collapsed variational Bayes (CVB0), the default engine."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Floats, Ints
from topiclab.models import kernel
from topiclab.models.lanes import WIDTH

BLOCK_SWEEPS = 3
"""Sweeps over each block in a pass, where all responsibilities do not fit in memory."""


@dataclass(frozen=True)
class Entries:
    """The non-zeros of a D x V count matrix, in the order in which they are updated.

    The corpus is cut into `kernel.BATCH` stretches, and each batch takes the next entry of each,
    so that its entries come from different documents. Entries with a count of 0 fill the end.
    """

    documents: Ints
    words: Ints
    counts: Floats
    shape: tuple[int, int]

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def columns(self) -> tuple[Ints, Ints, Floats]:
        return self.documents, self.words, self.counts

    @classmethod
    def of(cls, counts: csr_array) -> "Entries":
        def dealt(values: np.ndarray, dtype: type) -> np.ndarray:
            filled = np.pad(values.astype(dtype), (0, -counts.nnz % kernel.BATCH))
            return filled.reshape(kernel.BATCH, -1).T.ravel()

        documents = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        return cls(
            dealt(documents, np.int32),
            dealt(counts.indices, np.int32),
            dealt(counts.data, np.float32),
            counts.shape,
        )


def fit_cvb0(
    entries: Entries,
    start: Floats,
    alpha: float,
    eta: float,
    sweeps: int,
    tolerance: float,
    memory: int,
) -> tuple[Floats, Floats]:
    """phi (K x V) and theta (D x K), from `start` (D x K), the documents' first topic shares.

    Stops early when a sweep moves less than `tolerance` of the tokens to another topic.
    The responsibilities take at most `memory` bytes, however large the corpus.
    """
    (n_documents, n_words), k = entries.shape, start.shape[1]
    n_dk, n_wk = _aligned(n_documents, k), _aligned(n_words, k)
    most = max(1, memory // n_dk[0].nbytes // kernel.BATCH) * kernel.BATCH
    g = _aligned(min(most, len(entries)), k)
    blocks = [
        (*(column[first : first + most] for column in entries.columns), g[: len(entries) - first])
        for first in range(0, len(entries), most)
    ]

    start = _padded(start)
    for block in blocks:
        np.take(start, block[0], axis=0, out=block[-1], mode="clip")
        kernel.tally(*block, n_dk, n_wk)
    del start

    if len(blocks) == 1:
        n_k = n_wk[:, :k].sum(axis=0, dtype=np.float64)
        for _ in range(sweeps):
            if kernel.sweep(*blocks[0], n_dk, n_wk, n_k, alpha, eta) < tolerance * n_k.sum():
                break
        n_dk[:], n_wk[:] = 0, 0
        kernel.tally(*blocks[0], n_dk, n_wk)  # Afresh, without the rounding that updates gather.
    else:
        for _ in range(-(-sweeps // BLOCK_SWEEPS)):
            n_dk, n_wk = _pass_in_blocks(blocks, n_dk, n_wk, k, alpha, eta)
    return normalised(np.ascontiguousarray(n_wk[:, :k].T) + eta), normalised(n_dk[:, :k] + alpha)


def _pass_in_blocks(
    blocks: list[tuple[Any, ...]], n_dk: Floats, n_wk: Floats, k: int, alpha: float, eta: float
) -> tuple[Floats, Floats]:
    """The counts after one pass that holds only one block's responsibilities at a time.

    They are rebuilt from the counts, which gives nearly those that the last pass threw away.
    """
    n_k = n_wk[:, :k].sum(axis=0, dtype=np.float64)
    theta, phi = n_dk + np.float32(alpha), _padded((n_wk[:, :k] + eta) / (n_k + len(n_wk) * eta))
    next_dk, next_wk = _aligned(len(n_dk), k), _aligned(len(n_wk), k)
    for documents, words, counts, g in blocks:
        kernel.rebuild(documents, words, theta, phi, g)
        for _ in range(BLOCK_SWEEPS):
            kernel.sweep(documents, words, counts, g, n_dk, n_wk, np.maximum(n_k, 0), alpha, eta)
        kernel.tally(documents, words, counts, g, next_dk, next_wk)
    return next_dk, next_wk


def fold_in(counts: csr_array, phi: Floats, alpha: float) -> Floats:
    """theta (D x K) by the same update, with the topics held fixed."""
    if counts.shape[1] != phi.shape[1]:
        raise ValueError(f"{counts.shape[1]} columns of counts for {phi.shape[1]} words")
    n_dk = _aligned(counts.shape[0], len(phi))
    if counts.nnz:
        kernel.fold_in(
            counts.indptr.astype(np.int64),
            counts.indices.astype(np.int32),
            counts.data.astype(np.float32),
            _padded(np.maximum(phi.T, 1e-20)),
            float(alpha),
            n_dk,
        )
    return normalised(np.maximum(n_dk[:, : len(phi)], 0) + alpha)


def normalised(rows: Floats) -> Floats:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True), dtype=np.float32)


def _aligned(rows: int, k: int) -> Floats:
    """Zeros, K rounded up to the SIMD width, placed so that no vector straddles a cache line."""
    width = -(-k // WIDTH) * WIDTH
    memory = np.zeros(rows * width + 16, np.float32)
    skip = -memory.ctypes.data % 64 // 4
    return memory[skip : skip + rows * width].reshape(rows, width)


def _padded(values: Floats) -> Floats:
    result = _aligned(*values.shape)
    result[:, : values.shape[1]] = values
    return result
