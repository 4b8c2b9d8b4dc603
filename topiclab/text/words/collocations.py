"""Pairs of neighbouring words that belong together."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from topiclab.text.words import lexicon

if TYPE_CHECKING:
    from topiclab.text.words.tokens import Tokens

_LEAST_OCCURRENCES, _LEAST_CONTEXTS, _LEAST_OVERLAP = 10, 5, 0.5
_MOST_PHRASES = 2000


def strong_phrases(tokens: "Tokens") -> tuple[tuple[str, str], ...]:
    """Pairs such as "Visual Studio", which hold most uses of both their words.

    Joining them loses next to nothing, since either word already implied the other.
    """
    pairs = collocations(tokens, _LEAST_OCCURRENCES)
    strong = pairs[(pairs["overlap"] > _LEAST_OVERLAP) & (pairs["contexts"] >= _LEAST_CONTEXTS)]
    return tuple(zip(strong["first"], strong["second"], strict=True))[:_MOST_PHRASES]


def collocations(tokens: "Tokens", least: int) -> pd.DataFrame:
    """The pairs without stop words or numbers that occur `least` times, the commonest first.

    npmi: normalised pointwise mutual information, from 0 (chance) to 1 (never apart).
    overlap: the share of the commoner word's uses that are in this pair.
    contexts: the lesser of the numbers of different words before and after it. Copies of one
        sentence have one context, however many they are.
    """
    stop = lexicon.built_in_stop_words(tokens.settings.languages)
    content = np.array(
        [w not in stop and not lexicon.is_number(w[:60]) for w in tokens.words], bool
    )
    ids, size = tokens.ids, len(tokens.words)
    occurrences = np.bincount(ids, minlength=size)
    usable = (content & (occurrences >= least))[ids]
    starts = np.flatnonzero(usable[:-1] & usable[1:] & tokens.joined()[1:] & (ids[:-1] != ids[1:]))
    codes = ids[starts].astype(np.int64) * size + ids[starts + 1]
    pairs, pair_at, counts = np.unique(codes, return_inverse=True, return_counts=True)
    often = counts >= least
    starts, pair_at = starts[often[pair_at]], pair_at[often[pair_at]]

    def different(places: np.ndarray, outside: np.ndarray) -> np.ndarray:
        neighbours = np.where(outside, size, ids[np.clip(places, 0, len(ids) - 1)])
        seen = np.unique(pair_at * (size + 1) + neighbours)
        return np.bincount(seen // (size + 1), minlength=len(pairs))[often]

    opens_document = np.zeros(len(ids) + 1, bool)
    opens_document[tokens.offsets] = True
    before = different(starts - 1, opens_document[starts])
    after = different(starts + 2, opens_document[starts + 2])
    first, second = np.divmod(pairs[often], max(size, 1))
    together = counts[often] / max(len(ids), 1)
    by_chance = occurrences[first] / max(len(ids), 1) * occurrences[second] / max(len(ids), 1)
    words = np.array(tokens.words, object)
    table = pd.DataFrame(
        {
            "first": words[first],
            "second": words[second],
            "occurrences": counts[often],
            "npmi": np.log(together / by_chance) / -np.log(together),
            "overlap": counts[often] / np.maximum(occurrences[first], occurrences[second]),
            "contexts": np.minimum(before, after),
        }
    )
    return table.sort_values(["occurrences", "first", "second"], ascending=[False, True, True])
