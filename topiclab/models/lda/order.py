"""An order of documents that depends on their content, and not on their position.

Every fit draws random numbers and adds in some order. Run on this order, it gives the same
documents exactly the same result however the rows or the files were arranged.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from pandas.util import hash_array

from topiclab.arrays import Ints
from topiclab.models.topics.result import Topics
from topiclab.text.words.matrix import TermMatrix

FEWEST_DISTINCT = 20
"""With fewer different documents than this, their copies are needed to fit anything."""


@dataclass(frozen=True)
class Arranged:
    """Documents in the order of a hash, which is as good as a shuffle, with near-copies last.

    matrix: its `rows` are positions in the corpus, no longer rising.
    distinct: how many documents come before the near-copies of them.
    places (D): where each row of the original went. Identical documents cannot be told apart, so
        all of them point to one place, and get one result on the way back.
    """

    matrix: TermMatrix
    distinct: int
    places: Ints

    @classmethod
    def of(
        cls, matrix: TermMatrix, copies: Ints | None = None, texts: Sequence[str] | None = None
    ) -> "Arranged":
        """copies (D): the groups of near-copies. texts (D): tell apart those with equal counts."""
        hashes = _count_hashes(matrix)
        if texts is not None:
            hashes += np.array(
                [zlib.crc32(text.encode(errors="replace")) for text in texts], np.uint64
            )
        order = np.argsort(hashes, kind="stable")
        is_copy = np.zeros(len(order), bool)
        if copies is not None and len(np.unique(copies)) >= FEWEST_DISTINCT:
            is_copy = pd.Series(copies[order]).duplicated().to_numpy()
        order = order[np.argsort(is_copy, kind="stable")]
        _, first, twin_of = np.unique(hashes[order], return_index=True, return_inverse=True)
        ordered = replace(matrix, counts=matrix.counts[order], rows=matrix.rows[order])
        return cls(ordered, int((~is_copy).sum()), first[twin_of][np.argsort(order)])

    def without_copies(self) -> TermMatrix:
        return self.matrix.part(np.arange(self.distinct))

    def restored(self, topics: Topics) -> Topics:
        """Topics that were fitted to `matrix`, in the original's order."""
        resampled = topics.resampled
        return replace(
            topics,
            theta=topics.theta[self.places],
            rows=np.sort(topics.rows),
            lengths=topics.lengths[self.places],
            resampled=None if resampled is None else np.take(resampled, self.places, axis=1),
        )


def _count_hashes(matrix: TermMatrix) -> Ints:
    """(D) 64 bits for each document: the sum, which wraps round, of a hash of each of its counts."""
    counts = matrix.counts
    of_words = hash_array(np.array(matrix.words, dtype=object), categorize=False)
    of_entries = hash_array(of_words[counts.indices] + counts.data.astype(np.uint64))
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(of_entries)])
    return np.diff(running[counts.indptr])
