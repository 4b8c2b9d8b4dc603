"""Small labelled corpora, and settings that train on them in a moment."""

import pandas as pd

from topiclab.models.classify.settings import ClassifySettings
from topiclab.models.classify.texts import Texts
from topiclab.text.corpus import Corpus
from topiclab.text.words.tokens import tokenize

QUICK = ClassifySettings(epochs=2, dimensions=16, units=8, topics=4, device="cpu")


def corpus_of(texts, labels=None, **fields):
    fields = fields if labels is None else {"label": list(labels), **fields}
    table = pd.DataFrame(fields, index=range(len(texts)), dtype="str")
    return Corpus(list(texts), [None] * len(texts), table)


def texts_of(texts):
    return Texts(list(texts), tokenize(corpus_of(texts)))


def distinct(n):
    """`n` texts that differ in their words."""
    return [f"item {''.join('bcdfghjklm'[int(d)] for d in str(i))}q" for i in range(n)]
