"""Rough topics from one quick fit, to read while the real ones are being found."""

from dataclasses import dataclass

import numpy as np

from topiclab.models.lda.fitting import LdaSettings, fit_lda, most_topics
from topiclab.models.topics.result import top_columns
from topiclab.text.words.matrix import TermMatrix

TOPICS, MOST_TOPICS, WORDS = 8, 20, 8
ENTRIES = 200_000
"""The fit takes a sample of documents with about this many different words between them."""


@dataclass(frozen=True)
class Preview:
    """words: each topic's likeliest, the largest topic first. documents: how many were fitted."""

    words: list[list[str]]
    documents: int


def preview(matrix: TermMatrix, k: int | None = None) -> Preview | None:
    """None for a corpus too small to have topics."""
    documents = len(matrix.rows)
    wanted = max(100, documents * ENTRIES // matrix.counts.nnz)
    part = matrix.part(np.sort(np.random.default_rng(0).permutation(documents)[:wanted]))
    if (k := min(k or TOPICS, MOST_TOPICS, most_topics(part.counts))) < 2:
        return None
    top = top_columns(fit_lda(part, k, LdaSettings(iterations=20)).phi, WORDS)
    return Preview([[part.words[column] for column in columns] for columns in top], len(part.rows))
