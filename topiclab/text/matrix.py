"""Tokens -> TermMatrix: the counts that models see, and what was set aside."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Bools, Ints
from topiclab.errors import TopicLabError
from topiclab.text import selection
from topiclab.text.corpus import Corpus
from topiclab.text.merging import merged
from topiclab.text.settings import FilterSettings
from topiclab.text.tokens import Tokens
from topiclab.text.vocabulary import COMMON, KEPT, RARE, Vocabulary, judge
from topiclab.translations import translatable

__all__ = ["FilterSettings", "TermMatrix", "count_known", "count_terms", "known_tokens", "sift"]

FEWEST_DOCUMENTS = 4  # two topics, each seen twice


@dataclass(frozen=True)
class TermMatrix:
    """counts (D x V): int32 word counts of the D modelled documents; no empty row or column.

    words: the V column names.
    rows (D): each modelled document's position in the corpus, rising.
    set_aside: reason (a `translatable` template) -> positions in the corpus; no empty entry.
    """

    counts: csr_array
    words: list[str]
    rows: Ints
    set_aside: dict[str, Ints]


@dataclass(frozen=True)
class Sifting:
    """A term matrix, which may be too small to model, and how it came about.

    selected: how many documents passed the filters on fields, dates and duplicates.
    duplicates: the positions of documents that repeat an earlier one, set aside or not.
    """

    matrix: TermMatrix
    vocabulary: Vocabulary
    selected: int
    duplicates: Ints


def count_terms(
    corpus: Corpus, tokens: Tokens, settings: FilterSettings = FilterSettings()
) -> TermMatrix:
    """The counts to model. Refuses a corpus that cannot carry two topics."""
    return usable(sift(corpus, tokens, settings))


def sift(corpus: Corpus, tokens: Tokens, settings: FilterSettings = FilterSettings()) -> Sifting:
    """Filter documents, then words, then the documents that have too few words left."""
    left = np.ones(len(corpus), bool)
    set_aside: dict[str, Ints] = {}

    def drop(reason: str, documents: Bools) -> None:
        if len(rows := np.flatnonzero(left & documents)):
            set_aside[reason] = rows
            left[rows] = False

    drop(translatable("Outside the field filter"), ~selection.in_fields(corpus, settings))
    drop(translatable("Outside the date range"), ~selection.in_dates(corpus, settings))
    repeated = selection.duplicates(tokens, left)
    drop(translatable("Duplicate"), repeated & settings.drop_duplicates)
    selected = int(left.sum())

    terms = merged(tokens, settings)
    counts = terms.counts()
    vocabulary = judge(terms.words, counts[left], tokens.settings, settings)
    columns = np.flatnonzero(vocabulary.verdicts == KEPT)
    counts = counts[:, columns]
    lengths = counts.sum(axis=1)
    drop(translatable("No words after cleaning"), np.diff(tokens.offsets) == 0)
    drop(translatable("No words left"), lengths == 0)
    drop(translatable("Too few words"), lengths < settings.min_words)

    counts = counts[left]
    used = np.flatnonzero(np.bincount(counts.indices, minlength=len(columns)))
    counts = counts[:, used] if len(used) < len(columns) else counts
    counts.sort_indices()
    words = [terms.words[column] for column in columns[used]]
    matrix = TermMatrix(counts, words, np.flatnonzero(left), set_aside)
    return Sifting(matrix, vocabulary, selected, np.flatnonzero(repeated))


def usable(sifting: Sifting) -> TermMatrix:
    """The term matrix, or an error that says why it cannot carry two topics."""
    matrix, vocabulary = sifting.matrix, sifting.vocabulary
    documents = len(matrix.rows)
    total = documents + sum(map(len, matrix.set_aside.values()))
    if total < FEWEST_DOCUMENTS:
        raise TopicLabError(
            "There are too few documents: {count}, where topics need at least {least}, and "
            "hundreds to be reliable. Add documents, or split long ones into passages.",
            count=total,
            least=FEWEST_DOCUMENTS,
        )
    if sifting.selected < FEWEST_DOCUMENTS:
        raise TopicLabError(
            "Only {count} of {total} documents pass the filters on fields, dates and duplicates, "
            "and topics need at least {least}. Loosen those filters.",
            count=sifting.selected,
            total=total,
            least=FEWEST_DOCUMENTS,
        )
    if documents < FEWEST_DOCUMENTS or len(matrix.words) < 2:
        limited = np.isin(vocabulary.verdicts, (RARE, COMMON)) & (vocabulary.documents > 0)
        if limited.any() or translatable("Too few words") in matrix.set_aside:
            raise TopicLabError(
                "The frequency limits leave {words} words in {count} documents, too few for "
                "topics. Check that the right column is the text, or loosen the limits.",
                words=len(matrix.words),
                count=documents,
            )
        raise TopicLabError(
            "Almost nothing is left but stop words, numbers and single characters: {words} other "
            "words in {count} documents. Check that the right column is the text, or shorten "
            "the stop list.",
            words=len(matrix.words),
            count=documents,
        )
    # Documents with the same words in the same proportions project onto the same point.
    direction = np.random.default_rng(0).random(len(matrix.words))
    if np.ptp(matrix.counts @ direction / matrix.counts.sum(axis=1)) < 1e-12:
        raise TopicLabError(
            "All {count} documents are identical in their words, so no topics can be told apart. "
            "Check that the right column is the text.",
            count=documents,
        )
    if matrix.counts.nnz == documents:
        raise TopicLabError(
            "No document has two different words left, and topics are words that occur together. "
            "Check that the right column is the text."
        )
    return matrix


def known_tokens(
    tokens: Tokens, words: Sequence[str], settings: FilterSettings = FilterSettings()
) -> Tokens:
    """Every document as a model with the vocabulary `words` sees it, in order.

    The result's ids index `words`; phrases and synonyms are merged, and other words dropped.
    """
    terms = merged(tokens, settings)
    index = {word: i for i, word in enumerate(words)}
    codes = np.array([index.get(word, -1) for word in terms.words], np.int32)
    return terms.recoded(list(words), codes[terms.ids])


def count_known(
    tokens: Tokens, words: Sequence[str], settings: FilterSettings = FilterSettings()
) -> csr_array:
    """Counts (documents x words) over a saved vocabulary. A document may have an empty row."""
    return known_tokens(tokens, words, settings).counts()
