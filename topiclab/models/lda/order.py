"""An order of documents and words that depends on their content, and not on their position.

Every fit draws random numbers and adds in some order. Run on the canonical order, it gives the same
documents exactly the same result however the rows or the files were arranged.
"""

import zlib
from dataclasses import dataclass, replace

import numpy as np
from pandas.util import hash_array

from topiclab.arrays import Floats, Ints
from topiclab.models.topics.result import Topics
from topiclab.text.words.matrix import TermMatrix


@dataclass(frozen=True)
class CanonicalOrder:
    """Words in alphabetical order, and documents by a hash, which is as good as a shuffle.

    documents (D), columns (V): the row and the column of the original that come at each place.
    places (D): where each row of the original went. Identical documents cannot be told apart, so
        all of them point to the first of their places, and get one result on the way back.
    """

    original: TermMatrix
    documents: Ints
    columns: Ints
    places: Ints

    @classmethod
    def of(cls, matrix: TermMatrix, vectors: Floats | None = None) -> "CanonicalOrder":
        """`vectors` (D x H) tell apart the documents that have the same counts."""
        hashes = _count_hashes(matrix)
        if vectors is not None:
            checksums = [zlib.crc32(vector.tobytes()) for vector in vectors]
            hashes = hashes + np.array(checksums, np.uint64)
        documents = np.argsort(hashes, kind="stable")
        columns = np.argsort(np.array(matrix.words, dtype=object))
        return cls(matrix, documents, columns, np.searchsorted(hashes[documents], hashes))

    def matrix(self) -> TermMatrix:
        """The matrix in this order. Its `rows` are positions in the corpus, no longer rising."""
        counts = self.original.counts[self.documents][:, self.columns]
        counts.sort_indices()
        words = [self.original.words[column] for column in self.columns]
        rows = self.original.rows[self.documents]
        return replace(self.original, counts=counts, words=words, rows=rows)

    @property
    def word_places(self) -> Ints:
        """(V) where each column of the original went."""
        return np.argsort(self.columns)

    def restored(self, topics: Topics) -> Topics:
        """Topics that were fitted to `matrix()`, in the original's order."""
        resampled = topics.resampled
        return replace(
            topics,
            phi=np.take(topics.phi, self.word_places, axis=1),
            theta=topics.theta[self.places],
            words=self.original.words,
            rows=self.original.rows,
            lengths=topics.lengths[self.places],
            word_counts=topics.word_counts[self.word_places],
            resampled=None if resampled is None else np.take(resampled, self.places, axis=1),
        )


def _count_hashes(matrix: TermMatrix) -> Ints:
    """(D) 64 bits for each document: the sum, which wraps round, of a hash of each of its counts."""
    counts = matrix.counts
    of_words = hash_array(np.array(matrix.words, dtype=object), categorize=False)
    of_entries = hash_array(of_words[counts.indices] + counts.data.astype(np.uint64))
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(of_entries)])
    return np.diff(running[counts.indptr])
