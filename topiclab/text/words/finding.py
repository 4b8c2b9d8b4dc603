"""The documents that hold a typed word, in any of its forms, or a typed phrase."""

import re

import numpy as np

from topiclab.arrays import Bools
from topiclab.text.corpus import Corpus
from topiclab.text.words.cutting import cutter
from topiclab.text.words.lexicon import has_han
from topiclab.text.words.merging import forms
from topiclab.text.words.tokens import Tokens


def holding(corpus: Corpus, tokens: Tokens, entry: str) -> Bools:
    """Chinese is also found inside longer words, since its cutting varies."""
    found, wanted = np.zeros(len(corpus), bool), forms([entry], cutter(tokens.settings))
    positions = np.flatnonzero(
        np.array([word in wanted for word in tokens.words], bool)[tokens.ids]
    )
    found[np.searchsorted(tokens.offsets, positions, "right") - 1] = True
    if has_han(entry) or not len(positions):
        pattern = r"\s+".join(map(re.escape, entry.split()))
        typed = re.compile(
            pattern if has_han(entry) else rf"(?<![a-z\d]){pattern}(?![a-z\d])", re.I
        )
        found |= np.array([bool(typed.search(text)) for text in corpus.texts], bool)
    return found
