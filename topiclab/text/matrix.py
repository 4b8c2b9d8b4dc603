"""Tokens -> TermMatrix: the counts that models see, and what was set aside."""

from dataclasses import dataclass

import numpy as np
import stopwordsiso
from scipy.sparse import csr_array

from topiclab.arrays import Ints
from topiclab.options import Options
from topiclab.text.corpus import Corpus
from topiclab.text.tokens import Tokens


class FilterSettings(Options):
    """Which words and documents reach the models."""

    stop_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class TermMatrix:
    """counts (D x V): int32 word counts of the D modelled documents; no empty row or column.

    words: the V column names.
    rows (D): each modelled document's position in the corpus, rising.
    set_aside: reason (a `translatable` template) -> positions in the corpus.
    """

    counts: csr_array
    words: list[str]
    rows: Ints
    set_aside: dict[str, Ints]


def count_terms(
    corpus: Corpus, tokens: Tokens, settings: FilterSettings = FilterSettings()
) -> TermMatrix:
    shape = (len(tokens), len(tokens.words))
    ones = np.ones(len(tokens.ids), np.int32)
    counts = csr_array((ones, tokens.ids.copy(), tokens.offsets.copy()), shape=shape)
    counts.sum_duplicates()
    documents = np.bincount(counts.indices, minlength=shape[1])
    stop = stopwordsiso.stopwords(["en", "zh"]) | set(settings.stop_words)
    keep = np.array([len(w) > 1 and not w.isdigit() and w not in stop for w in tokens.words])
    columns = np.flatnonzero(keep & (documents >= 3) & (documents <= shape[0] / 2))
    counts = counts[:, columns]
    filled = np.diff(counts.indptr) > 0
    words = [tokens.words[c] for c in columns]
    return TermMatrix(
        counts[filled], words, np.flatnonzero(filled), {"No words left": np.flatnonzero(~filled)}
    )
