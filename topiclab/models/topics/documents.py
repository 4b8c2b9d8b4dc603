"""Finding the documents that show a topic, and the topic behind each of their words."""

from collections.abc import Sequence

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.topics.result import Topics, top_columns
from topiclab.models.topics.view import NamedTopics
from topiclab.text.corpus import Corpus
from topiclab.text.words.matrix import TermMatrix


def typical_documents(topics: Topics, texts: Sequence[str], topic: int, n: int = 5) -> list[int]:
    """The indexes in `theta` of the `n` different texts with the largest share of a topic."""
    found: dict[str, int] = {}
    for document in top_columns(topics.theta[None, :, topic], 100 * n)[0].tolist():
        found.setdefault(texts[topics.rows[document]][:200], document)
        if len(found) == n:
            break
    return list(found.values())


def word_topics(phi: Floats, shares: Floats, columns: Sequence[int]) -> Ints:
    """For each word of a document with these shares, the topic most likely to have given it."""
    return np.asarray((phi[:, list(columns)] * shares[:, None]).argmax(axis=0))


def search(
    named: NamedTopics,
    corpus: Corpus,
    matrix: TermMatrix,
    topic: int | None = None,
    word: str = "",
    field: tuple[str, Sequence[str]] | None = None,
) -> Ints:
    """The indexes in `theta` of the documents that pass every filter given.

    topic: their main topic; the largest shares of it come first.
    word: found in the text as typed, in any case, or among the counted words, in any form.
    field: a name, and the values that it may have.
    """
    topics = named.topics
    found = (
        np.arange(len(topics.rows)) if topic is None else np.flatnonzero(named.main_topic == topic)
    )
    if field:
        found = found[corpus.fields[field[0]].isin(field[1]).to_numpy()[topics.rows[found]]]
    if word := word.strip().lower():
        rows = topics.rows[found]
        has = np.array([word in corpus.texts[row].lower() for row in rows.tolist()], bool)
        if word in matrix.words:
            has |= np.isin(
                rows, matrix.rows[matrix.counts[:, [matrix.words.index(word)]].nonzero()[0]]
            )
        found = found[has]
    return found if topic is None else found[np.argsort(-topics.theta[found, topic], kind="stable")]
