"""Documents that repeat one another, word for word or nearly: reposts, templates, reprints."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array

from topiclab.arrays import Floats, Ints

ALIKE = 0.6
"""The least Jaccard similarity of two near-copies: shared tokens over the tokens of either."""
VERY_ALIKE = 0.8
"""The same, for documents that are shorter than a `SENTENCE` or in a crowd."""
CHANCE = 0.01
"""At most this many documents may be expected to hold all of the shared words by chance."""
CLUMPING = 5
"""Words of one subject go together, so each is taken to be this many times as likely."""
SENTENCE = 5
"""Documents with the same counts of this many words are copies, however common the words."""
PARAGRAPH = 16
"""So are documents of this many different words that are very alike."""
_BANDS, _BAND = 16, 3
_PAIRS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Copies:
    """groups (D): as `near_copies` gives them."""

    groups: Ints

    @property
    def count(self) -> int:
        """How many documents are a near-copy of another: all but one of each group."""
        return len(self.groups) - len(np.unique(self.groups))


def near_copies(counts: csr_array) -> Ints:
    """(D) each document's group, from 0. A document that has no near-copy is a group of one.

    Two documents are near-copies if they are `ALIKE`, and what they share is too particular for
    chance, as two or three common words are not. Near-copies of near-copies join their group.
    A crowd that forms in this way is more likely a narrow subject, and only its closest pairs
    are kept. The groups do not depend on the order of the rows or columns; their numbers do.
    """
    documents = counts.shape[0]
    filled = np.flatnonzero(np.diff(counts.indptr))
    if len(filled) < 2:
        return np.arange(documents)
    counts = counts[filled]
    pairs = _candidates(counts)
    similarity, surprise = _overlap(counts, pairs)
    words = np.diff(counts.indptr)[pairs].min(axis=1)
    short = words < SENTENCE
    alike = similarity >= np.where(short, VERY_ALIKE, ALIKE)
    particular = surprise >= np.log(len(filled) / CHANCE)
    copied = (alike & particular) | ((similarity == 1) & ~short)
    copied |= (similarity >= VERY_ALIKE) & (words >= PARAGRAPH)
    pairs, similarity = filled[pairs[copied]], similarity[copied]

    groups = _components(pairs, documents)
    crowded = np.bincount(groups)[groups[pairs[:, 0]]] > max(20, np.sqrt(documents))
    return _components(pairs[~crowded | (similarity >= VERY_ALIKE)], documents)


def joined_units(labellings: list[Ints], copies: Ints) -> Ints:
    """(D) rows that share a label (-1 is none) are one unit, and so are the other near-copies.

    A stock sentence does not chain the reports that use it into one.
    """
    alone = np.ones(len(copies), bool)
    for labels in labellings:
        alone &= (labels < 0) | (np.bincount(labels + 1)[labels + 1] == 1)
    pairs = []
    for labels in [*labellings, np.where(alone, copies, -1)]:
        _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
        known = np.flatnonzero(labels >= 0)
        pairs.append(np.column_stack([known, first[inverse[known]]]))
    return _components(np.vstack(pairs), len(copies))


def _candidates(counts: csr_array) -> Ints:
    """(P x 2) pairs worth comparing, by MinHash: alike documents agree on a band of hashes.

    Among those that agree, each is paired with the next alone, which keeps the work linear.
    """
    documents = counts.shape[0]
    document_hashes, word_hashes = _content_hashes(counts)
    signatures = np.empty((_BANDS * _BAND, documents), np.uint32)
    for signature in signatures:
        word_hashes = _mixed(word_hashes)
        # Ranks, because words that are used alike in different documents share a hash.
        ranks = word_hashes.argsort().argsort().astype(np.uint32)
        signature[:] = np.minimum.reduceat(ranks[counts.indices], counts.indptr[:-1])

    found = []
    for band in np.split(signatures, _BANDS):
        bucket = np.zeros(documents, np.uint64)
        for signature in band:
            bucket = _mixed(bucket + signature)
        # The bucket is in the upper half of the key, and the lower half orders its documents.
        document_hashes = _mixed(document_hashes)
        order = np.argsort((bucket << 32) | (document_hashes >> 32))
        together = bucket[order[:-1]] == bucket[order[1:]]
        one, other = order[:-1][together], order[1:][together]
        agreement = (signatures[:, one] == signatures[:, other]).mean(axis=0)
        likely = agreement >= ALIKE / 2
        found.append((np.minimum(one, other) * documents + np.maximum(one, other))[likely])
    return np.column_stack(np.divmod(np.unique(np.concatenate(found)), documents))


def _content_hashes(counts: csr_array) -> tuple[Ints, Ints]:
    """A hash of each document from its words, and of each word from its documents.

    Neither knows a position in the matrix, so reordering it changes no hash.
    """
    wrapping = counts.astype(np.uint64)
    documents = np.ones(counts.shape[0], np.uint64)
    for _ in range(3):
        words = _mixed(wrapping.T @ documents)
        documents = _mixed(wrapping @ words)
    return documents, words


def _mixed(values: Ints) -> Ints:
    """The SplitMix64 hash of 64-bit values."""
    values = values + 0x9E3779B97F4A7C15
    values = (values ^ (values >> 30)) * 0xBF58476D1CE4E5B9
    values = (values ^ (values >> 27)) * 0x94D049BB133111EB
    return values ^ (values >> 31)


def _rarity(counts: csr_array) -> Floats:
    """(V) minus the log chance that a document holds each word.

    A repeated document is counted once, or its own words would look common.
    """
    fingerprints = counts.astype(np.uint64) @ _mixed(np.arange(counts.shape[1], dtype=np.uint64))
    distinct = counts[np.unique(fingerprints, return_index=True)[1]]
    holders = np.bincount(distinct.indices, minlength=counts.shape[1])
    return np.asarray(np.log(distinct.shape[0] / np.maximum(CLUMPING * holders, 1)).clip(0))


def _overlap(counts: csr_array, pairs: Ints) -> tuple[Floats, Floats]:
    """Each pair's Jaccard similarity, and the summed rarity of the words that it shares."""
    rarity = _rarity(counts)
    lengths = counts.sum(axis=1)
    similarity, surprise = np.empty((2, len(pairs)))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        one, other = pairs[part].T
        shared = counts[one].minimum(counts[other])
        tokens = shared.sum(axis=1)
        similarity[part] = tokens / (lengths[one] + lengths[other] - tokens)
        surprise[part] = shared.sign() @ rarity
    return similarity, surprise


def _components(pairs: Ints, documents: int) -> Ints:
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(documents, documents))
    return np.asarray(connected_components(graph, directed=False)[1])
