"""Count phrases, synonyms and negations as one word each, without cutting the text again."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from topiclab.arrays import Ints
from topiclab.text.words.cutting import Cutter, cutter
from topiclab.text.words.negation import with_negations
from topiclab.text.words.settings import FilterSettings
from topiclab.text.words.tokens import Tokens, encode


def forms(entries: Iterable[str], cut: Cutter) -> set[str]:
    """The vocabulary words that typed entries mean: "Movies" means "movies" and "movie"."""
    found = set()
    for entry in entries:
        words = cut.words(entry)
        found.add(cut.spelling(entry))
        if len(words) == 1 and entry.strip()[-1].isalnum():
            found.add(words[0])
    return found - {""}


def merged(tokens: Tokens, settings: FilterSettings) -> Tokens:
    """The tokens with each phrase as one word, and each synonym as the first of its group."""
    if not (_typed(settings) or tokens.settings.join_negations or tokens.settings.join_phrases):
        return tokens
    return tokens.recoded(*merged_ids(tokens, settings))


def merged_ids(tokens: Tokens, settings: FilterSettings) -> tuple[list[str], Ints]:
    """The merged vocabulary, and an id for each position: -1 for a phrase's later words."""
    cut = cutter(tokens.settings)
    # Whatever was typed as one entry is one word, even if the segmenter cuts it in two.
    phrases = {
        parts: cut.spelling(entry)
        for entry in reversed(_typed(settings))
        for parts in (cut.words(entry), tuple(map(cut.spelling, entry.split())))
        if len(parts) > 1
    }
    phrases = _learned_phrases(cut, settings, phrases) | phrases
    ids = _join(tokens, list(phrases))
    standard = _standard_words(settings.synonyms, cut)
    stop = forms(settings.stop_words, cut)
    if tokens.settings.rules > 1:  # A stop word is not saved by being a synonym.
        standard = {
            word: head for word, head in standard.items() if word not in stop or head in stop
        }
    words, codes = encode(standard.get(w, w) for w in [*tokens.words, *phrases.values()])
    ids = np.append(codes, np.int32(-1))[ids]
    if not tokens.settings.join_negations:
        return words, ids
    return with_negations(tokens, words, ids, stop)


def standard_names(entries: Iterable[str], settings: FilterSettings, cut: Cutter) -> set[str]:
    """As `forms`, and the first word of any group of synonyms that they are in."""
    found, standard = forms(entries, cut), _standard_words(settings.synonyms, cut)
    return found | {standard[word] for word in found if word in standard}


def _learned_phrases(
    cut: Cutter, settings: FilterSettings, typed_phrases: Iterable[tuple[str, ...]]
) -> dict[tuple[str, ...], str]:
    """Those that hold no word of the user's lists, which would otherwise lose their effect."""
    if not (cut.settings.learned and cut.settings.join_phrases):
        return {}
    listed = forms(_typed(settings), cut).union(cut.terms, *typed_phrases)
    pairs = (pair for pair in cut.settings.learned.phrases if listed.isdisjoint(pair))
    return {pair: cut.spelling(" ".join(pair)) for pair in pairs}


def _typed(settings: FilterSettings) -> list[str]:
    return [
        *settings.phrases,
        *chain(*settings.synonyms),
        *settings.keep_words,
        *settings.stop_words,
    ]


def _standard_words(groups: Iterable[tuple[str, ...]], cut: Cutter) -> dict[str, str]:
    """Groups that share a word are one group, named by the earliest."""
    standard: dict[str, str] = {}
    members: dict[str, set[str]] = {}
    for group in groups:
        names = [name for name in map(cut.spelling, group) if name]
        if not names:
            continue
        words = forms(group, cut)
        heads = {standard[word] for word in words if word in standard}
        head = next(name for name in members if name in heads) if heads else names[0]
        words = words.union(*(members.pop(other) for other in heads - {head}))
        members.setdefault(head, set()).update(words)
        standard.update(dict.fromkeys(words, head))
    return standard


def _join(tokens: Tokens, phrases: list[tuple[str, ...]]) -> Ints:
    """Phrase p takes the id len(words) + p. The leftmost match wins, and then the longest."""
    ids = tokens.ids.astype(np.int32)
    index = {word: i for i, word in enumerate(tokens.words)} if phrases else {}
    known = {
        tuple(index[word] for word in parts): len(index) + number
        for number, parts in enumerate(phrases)
        if all(word in index for word in parts)
    }
    if not known:
        return ids
    joined = tokens.joined()
    pairs = ids[:-1].astype(np.int64) * len(index) + ids[1:]
    openings = np.isin(pairs, [parts[0] * len(index) + parts[1] for parts in known])
    lengths = sorted({len(parts) for parts in known}, reverse=True)
    free = 0
    for start in np.flatnonzero(openings & joined[1:]).tolist():
        if start < free:
            continue
        run = tuple(ids[start : start + lengths[0]].tolist())
        for length in lengths:
            phrase = known.get(run[:length]) if length <= len(run) else None
            if phrase is not None and (length == 2 or joined[start + 2 : start + length].all()):
                free = start + length
                ids[start], ids[start + 1 : free] = phrase, -1
                break
    return ids
