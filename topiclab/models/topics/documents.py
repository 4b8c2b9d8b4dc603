"""Finding the documents that show a topic, and the topic behind each of their words."""

from collections.abc import Sequence

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.topics.result import Topics, top_columns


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
