"""Suggest phrases and new words: neighbours that belong together, and the records' keywords."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from topiclab.text.corpus import Corpus
from topiclab.text.words import lexicon
from topiclab.text.words.cutting import cutter
from topiclab.text.words.merging import merged
from topiclab.text.words.settings import FilterSettings
from topiclab.text.words.tokens import Tokens

_MOST = 300
_MOST_WORDS = 400_000  # scanned for pairs; the counts shown are still those of the whole corpus
_LEAST_NPMI = 0.45
_GLUE = "\t"


@dataclass(frozen=True)
class Suggestion:
    """entry: what to add to `FilterSettings.phrases`. name: the word that it then becomes."""

    entry: str
    name: str
    occurrences: int
    keyword: bool


@dataclass(frozen=True)
class Suggestions:
    """The commonest first."""

    phrases: list[Suggestion]


def suggest_phrases(corpus: Corpus, tokens: Tokens) -> Suggestions:
    cut = cutter(tokens.settings)
    keywords = [word for word in corpus.keywords if 1 < len(cut.words(word)) <= 5][:_MOST]
    found = {cut.spelling(entry): (entry, False) for entry in _collocations(tokens)}
    found |= {cut.spelling(entry): (entry, True) for entry in keywords}
    terms = merged(tokens, FilterSettings(phrases=tuple(entry for entry, _ in found.values())))
    totals = np.bincount(terms.ids, minlength=len(terms.words)).tolist()
    counts = dict(zip(terms.words, totals, strict=True))
    phrases = [
        Suggestion(entry, name, counts[name], keyword)
        for name, (entry, keyword) in found.items()
        if counts.get(name, 0) > 1
    ]
    return Suggestions(sorted(phrases, key=lambda phrase: -phrase.occurrences))


def _collocations(tokens: Tokens) -> list[str]:
    """gensim's Phrases, twice over, so that a pair can grow to three or four words."""
    from gensim.models.phrases import Phrases

    runs = _runs(tokens)
    least = 3 if len(tokens.ids) < 100_000 else 5
    for _ in range(2):
        model = Phrases(runs, least, _LEAST_NPMI, delimiter=_GLUE, scoring="npmi").freeze()
        runs = [model[run] if len(run) > 1 else run for run in runs]
    counts = Counter(word for run in runs for word in run if _GLUE in word)
    return [word.replace(_GLUE, " ") for word, n in counts.most_common(_MOST) if n >= least]


def _runs(tokens: Tokens) -> list[list[str]]:
    """Stretches of text between punctuation, stop words and numbers, from evenly spaced places."""
    stop = lexicon.built_in_stop_words(tokens.settings.languages)
    filler = np.array([w in stop or bool(lexicon.is_number(w[:60])) for w in tokens.words], bool)
    content = ~filler[tokens.ids]
    carries_on = tokens.joined() & content & np.roll(content, 1)
    starts = np.flatnonzero(content & ~carries_on)
    ends = np.flatnonzero(content & ~np.append(carries_on[1:], False)) + 1
    step = 1 + int(content.sum()) // _MOST_WORDS
    words = np.array(tokens.words, object)[tokens.ids]
    return [words[a:b].tolist() for a, b in zip(starts[::step], ends[::step], strict=True)]
