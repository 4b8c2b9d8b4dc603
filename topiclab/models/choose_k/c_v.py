"""The coherence c_v, with the values that gensim gives and so that papers report.

gensim visits every pair of words in every window, in Python, and a sweep has a thousand topics.
Here each word's windows are one integer's bits.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from topiclab.arrays import Ints
from topiclab.text.words.tokens import Tokens

WINDOW = 110
_EPSILON = 1e-12


class WindowCoherence:
    """Of word lists in the documents at `rows`. A document shorter than `WINDOW` is one window."""

    def __init__(self, tokens: Tokens, rows: Ints) -> None:
        lengths = np.diff(tokens.offsets)[rows]
        windows = np.maximum(1, lengths - WINDOW + 1)
        self._ends = np.cumsum(windows)
        self._starts = self._ends - windows
        self._document = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
        self._place = np.arange(lengths.sum()) - (np.cumsum(lengths) - lengths)[self._document]
        self._ids = tokens.ids[tokens.offsets[rows][self._document] + self._place]
        self._index = {word: i for i, word in enumerate(tokens.words)}
        self._windows = lru_cache(1000)(self._find_windows)

    def c_v(self, words: Sequence[str]) -> float:
        """The mean cosine between each word's NPMI with all the words, and the sum of those."""
        sets, both = [self._windows(word) for word in words], np.zeros((len(words), len(words)))
        for i, j in combinations_with_replacement(range(len(words)), 2):
            both[i, j] = both[j, i] = (sets[i] & sets[j]).bit_count() / self._ends[-1]
        alone = np.maximum(np.diag(both), _EPSILON)
        npmi = np.log((both + _EPSILON) / np.outer(alone, alone)) / -np.log(both + _EPSILON)
        whole = npmi.sum(axis=0)
        return float(np.mean(npmi @ whole / np.linalg.norm(npmi, axis=1) / np.linalg.norm(whole)))

    def _find_windows(self, word: str) -> int:
        """As in gensim, a word is out once any copy of it leaves, until another copy comes in."""
        at = np.flatnonzero(self._ids == self._index[word])
        document, place = self._document[at], self._place[at]
        start = self._starts[document]
        enters = start + np.maximum(0, place - WINDOW + 1)
        leaves = np.minimum(start + place + 1, self._ends[document])
        edges = np.zeros(self._ends[-1] + 1, np.int16)
        np.add.at(edges, enters, 1)
        np.add.at(edges, leaves[np.searchsorted(leaves, enters, side="right")], -1)
        return int.from_bytes(np.packbits(np.cumsum(edges[:-1], dtype=np.int16) > 0).tobytes())
