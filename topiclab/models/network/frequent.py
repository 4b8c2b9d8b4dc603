"""The commonest sets of three or more words. Listing all frequent sets takes exponential time."""

import heapq
from functools import reduce

import numpy as np

from topiclab.models.network.links import Presence, triples

LISTED = 500


def commonest_sets(
    presence: Presence, least: int, listed: int = LISTED
) -> tuple[list[tuple[tuple[int, ...], int]], int]:
    """The `listed` commonest frequent sets with their documents, and how many sets of three exist.

    No set is commoner than its subsets, so each larger one grows from a listed one.
    """
    best, total = np.empty((0, 4), np.int64), 0  # three words, then their documents
    for word, others, table in triples(presence, least):
        total += int(np.count_nonzero(table >= least)) // 2
        floor = best[-1, 3] + 1 if len(best) == listed else least
        first, second = np.nonzero(np.triu(table >= floor))
        if len(first):
            top = np.argsort(-table[first, second], kind="stable")[:listed]
            first, second = first[top], second[top]
            words = np.column_stack([np.full(len(first), word), others[first], others[second]])
            found = np.column_stack([np.sort(words, axis=1), table[first, second].astype(np.int64)])
            best = np.concatenate([best, found])
            best = best[np.lexsort((best[:, 2], best[:, 1], best[:, 0], -best[:, 3]))[:listed]]

    candidates = np.unique(best[:, :3])
    by_document = presence.by_document[:, candidates]
    waiting = [(-count, 3, tuple(words)) for *words, count in best.tolist()]
    sets: list[tuple[tuple[int, ...], int]] = []
    while waiting and len(sets) < listed:
        minus, size, members = heapq.heappop(waiting)
        sets.append((members, -minus))
        rows = reduce(
            lambda a, b: np.intersect1d(a, b, assume_unique=True), map(presence.holding, members)
        )
        counts = np.bincount(by_document[rows].indices, minlength=len(candidates))
        for place in np.flatnonzero((counts >= least) & (candidates > members[-1])):
            larger = (*members, int(candidates[place]))
            heapq.heappush(waiting, (-int(counts[place]), size + 1, larger))
    return sets, total
