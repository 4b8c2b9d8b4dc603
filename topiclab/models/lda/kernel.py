"""The compiled loops of CVB0. They release the GIL, so fits run in threads.

An entry is one non-zero (document, word, count). Arrays over topics are float32 and padded with
zeros to P, a multiple of the SIMD width:

g (entries x P): each entry's responsibilities, which sum to 1.
n_dk (D x P), n_wk (V x P): the expected counts that they add up to.
"""

import numpy as np
from numba import njit, uint64

from topiclab.arrays import Floats, Ints
from topiclab.models.lda.lanes import WIDTH, larger, load, prefetch, splat, store, total

BATCH = 8
"""Entries that are weighed together and then applied together. One update is a long chain of
dependent steps; the processor overlaps those of a batch."""

REFRESH = 32 * BATCH
"""Entries between updates of the denominator, which moves too slowly to need more."""

compiled = njit(cache=True, nogil=True, error_model="numpy")


@compiled
def tally(
    documents: Ints, words: Ints, counts: Floats, g: Floats, n_dk: Floats, n_wk: Floats
) -> None:
    """Add the entries' expected counts to n_dk and n_wk."""
    p = g.shape[1]
    for entry in range(len(g)):
        d, w, count = documents[entry] * p, words[entry] * p, splat(counts[entry])
        for k in range(0, p, WIDTH):
            share = load(g, entry * p + k) * count
            store(n_dk, d + k, load(n_dk, d + k) + share)
            store(n_wk, w + k, load(n_wk, w + k) + share)


@compiled
def sweep(
    documents: Ints,
    words: Ints,
    counts: Floats,
    g: Floats,
    n_dk: Floats,
    n_wk: Floats,
    n_k: Floats,
    alpha: float,
    eta: float,
) -> float:
    """Update every entry once, in place, and return how many tokens changed topic.

    n_k (K, float64, not padded) holds the topics' totals. The number of entries is a multiple
    of BATCH.
    """
    p = g.shape[1]
    inverse, gained = np.zeros(p, np.float32), np.zeros(p, np.float32)
    weights, scales = np.empty(BATCH * p, np.float32), np.empty(BATCH, np.float32)
    zero, alphas, etas = splat(0), splat(alpha), splat(eta)
    moved = 0.0
    for first in range(0, len(g), REFRESH):
        for k in range(len(n_k)):
            inverse[k] = 1 / (n_k[k] + len(n_wk) * eta)
        moving = zero
        for batch in range(first, min(first + REFRESH, len(g)), BATCH):
            ahead = min(batch + BATCH, len(g) - BATCH)
            for b in range(BATCH):
                at = uint64(batch + b)  # Unsigned, so that numba does not check for wrap-around.
                e, d, w = (batch + b) * p, documents[at] * p, words[at] * p
                next_word = words[uint64(ahead + b)] * p
                sums = zero
                for k in range(0, p, WIDTH):
                    prefetch(n_wk, next_word + k)
                    prefetch(g, (ahead + b) * p + k)
                    old = load(g, e + k)
                    # Rounding can leave a count a little under the share taken out of it.
                    in_document = larger(load(n_dk, d + k) - old, zero) + alphas
                    in_word = larger(load(n_wk, w + k) - old, zero) + etas
                    weight = in_document * in_word * load(inverse, k)
                    store(weights, b * p + k, weight)
                    sums = sums + weight
                scales[b] = np.float32(1) / total(sums)
            for b in range(BATCH):
                at = uint64(batch + b)
                e, d, w = (batch + b) * p, documents[at] * p, words[at] * p
                scale, count = splat(scales[b]), splat(counts[at])
                for k in range(0, p, WIDTH):
                    new = load(weights, b * p + k) * scale
                    change = (new - load(g, e + k)) * count
                    store(g, e + k, new)
                    store(n_dk, d + k, load(n_dk, d + k) + change)
                    store(n_wk, w + k, load(n_wk, w + k) + change)
                    store(gained, k, load(gained, k) + change)
                    moving = moving + larger(change, zero)
        for k in range(len(n_k)):
            n_k[k] += gained[k]
            gained[k] = 0
        moved += total(moving)
    return moved


@compiled
def fold_in(
    indptr: Ints,
    words: Ints,
    counts: Floats,
    phi_wk: Floats,
    alpha: float,
    tolerance: float,
    g: Floats,
    n_dk: Floats,
) -> None:
    """Fill n_dk for CSR documents by the same update, with the topics phi_wk (V x P) held fixed.

    A document is done when a turn moves at most `tolerance` of its tokens.
    g: room for the responsibilities of the longest document.
    """
    p = phi_wk.shape[1]
    weights = np.empty(p, np.float32)
    zero, alphas = splat(0), splat(alpha)
    for document in range(len(n_dk)):
        first, last, d = indptr[document], indptr[document + 1], document * p
        length = 0.0
        for entry in range(first, last):  # Slices would take numba seconds longer to compile.
            length += counts[entry]
            for k in range(0, p, WIDTH):
                store(g, (entry - first) * p + k, zero)
        for turn in range(50):
            # The first turn ignores the document, so that its first words do not lead the rest.
            context = splat(min(turn, 1))
            moving = zero
            for entry in range(first, last):
                e, w = (entry - first) * p, words[entry] * p
                sums = zero
                for k in range(0, p, WIDTH):
                    others = larger(load(n_dk, d + k) - load(g, e + k), zero) * context
                    weight = (others + alphas) * load(phi_wk, w + k)
                    store(weights, k, weight)
                    sums = sums + weight
                scale, count = splat(np.float32(1) / total(sums)), splat(counts[entry])
                for k in range(0, p, WIDTH):
                    new = load(weights, k) * scale
                    change = (new - load(g, e + k)) * count
                    store(g, e + k, new)
                    store(n_dk, d + k, load(n_dk, d + k) + change)
                    moving = moving + larger(change, zero)
            if total(moving) <= tolerance * length:
                break
