"""A word among its neighbours: keyword in context."""

import re
from typing import NamedTuple

import numpy as np

from topiclab.text.corpus import Corpus
from topiclab.text.words.cutting import cutter
from topiclab.text.words.merging import forms, merged
from topiclab.text.words.settings import FilterSettings
from topiclab.text.words.spans import word_spans
from topiclab.text.words.tokens import Tokens

_MOST_TEXT = 400_000  # characters cut again for one search


class Context(NamedTuple):
    row: int
    before: str
    match: str
    after: str


def contexts(
    corpus: Corpus, tokens: Tokens, filters: FilterSettings, word: str, limit: int = 100
) -> tuple[int, list[Context]]:
    """How many documents hold `word`, and its first use in up to `limit` of them, evenly spaced.

    A word of the vocabulary is found in all its forms; anything else is searched for as typed.
    """
    terms, wanted = merged(tokens, filters), forms([word], cutter(tokens.settings))
    positions = np.flatnonzero(np.array([w in wanted for w in terms.words], bool)[terms.ids])
    rows = np.unique(np.searchsorted(terms.offsets, positions, "right") - 1).tolist()
    literal = re.compile(re.escape(word.strip()), re.I)
    rows = rows or [row for row, text in enumerate(corpus.texts) if literal.search(text)]
    found, spent = [], 0
    for row in rows[:: max(1, len(rows) // limit)][:limit]:
        text = corpus.texts[row]
        if len(positions):
            text, spans = word_spans(text, tokens.settings, filters, corpus.segmented)
            places = [(span.start, span.end) for span in spans if span.word in wanted]
        else:
            places = [match.span() for match in literal.finditer(text)]
        found += [_around(row, text, *place) for place in places[:1]]
        if (spent := spent + len(text)) > _MOST_TEXT:
            break
    return len(rows), found


def _around(row: int, text: str, start: int, end: int) -> Context:
    reach = 55 if text[start:end].isascii() else 24
    before, after = text[max(0, start - reach) : start], text[end : end + reach]
    return Context(row, " ".join(before.split()), text[start:end], " ".join(after.split()))
