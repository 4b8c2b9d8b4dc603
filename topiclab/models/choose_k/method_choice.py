"""Which method `auto` takes. docs/benchmarks/choose-k.md has the measurements behind the rule."""

import numpy as np

from topiclab.text.words.matrix import TermMatrix

SHORT = 30
"""A text of at most this many counted words is short."""
FEWEST_TEXTS = 100
FEWEST_WORDS = 100


def suits_vectors(matrix: TermMatrix) -> bool:
    """Whether BERT-LDA is worth its encoding: the texts are short, many, and varied in wording.

    Vectors join texts that say the same in other words. Long texts, and texts that draw on a few
    dozen words, share enough words without them.
    """
    texts, words = matrix.counts.shape
    typical_length = np.median(matrix.counts.sum(axis=1))
    return bool(texts >= FEWEST_TEXTS and words >= FEWEST_WORDS and typical_length <= SHORT)
