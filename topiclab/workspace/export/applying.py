"""Giving topics to new documents, with a saved model and the preparation that it was fitted with."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Floats, Ints
from topiclab.models.lda.fitting import infer
from topiclab.models.topics.shares import (
    NOT_MOVED,
    corrected_topics,
    merge_shares,
    moved_to,
    with_corrections,
    with_parts,
)
from topiclab.progress import Progress, silent
from topiclab.report.topics.tables import Assignments
from topiclab.text.corpus import Corpus, Source
from topiclab.text.read.settings import ReadSettings
from topiclab.text.words.matrix import count_known
from topiclab.text.words.settings import FilterSettings, TokenSettings
from topiclab.text.words.tokens import Tokens, tokenize
from topiclab.translations import Message, message
from topiclab.workspace import store
from topiclab.workspace.edits import named_topics
from topiclab.workspace.inputs import read_like
from topiclab.workspace.steps.bert import BertModel, vectors_of_new
from topiclab.workspace.steps.splits import Parting, fitted_splits
from topiclab.workspace.steps.text import CORPUS, TOKENS
from topiclab.workspace.steps.topics import TOPICS, rule_of
from topiclab.workspace.study import Study

MODEL_FILE = "model.npz"


@dataclass(frozen=True)
class NewTexts:
    """A corpus as a saved model takes it: counts over its words, and vectors if it uses any."""

    corpus: Corpus
    tokens: Tokens
    counts: csr_array
    vectors: Floats | None


@dataclass(frozen=True)
class SavedTopics:
    """All that new documents need, and none of the old ones. phi is as fitted, before merging.

    known: the share of the fitted corpus's words that are in the model's vocabulary.
    moved: the user's corrections, which hold for the same texts here.
    """

    phi: Floats
    words: list[str]
    alpha: float
    members: list[tuple[int, ...]]
    names: list[str]
    text_columns: tuple[str, ...]
    read: ReadSettings
    tokens: TokenSettings
    filter: FilterSettings
    known: float
    bert: BertModel | None = None
    partings: list[Parting] = field(default_factory=list)
    moved: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, study: Study) -> "SavedTopics":
        topics, named, settings = study.get(TOPICS), named_topics(study), study.settings
        return cls(
            topics.phi,
            topics.words,
            topics.alpha,
            named.members,
            named.names,
            study.get(CORPUS).reading.text_columns,
            ReadSettings(passage_words=settings.read.passage_words),
            study.get(TOKENS).settings,
            settings.filter.replace(only=()),
            float(topics.lengths.sum() / np.diff(study.get(TOKENS).offsets)[topics.rows].sum()),
            rule_of(study),
            [each.parting for each in fitted_splits(study, topics, list(named.wholes))],
            named.edits.moved,
        )

    def read_files(
        self, sources: Sequence[Source], settings: ReadSettings = ReadSettings()
    ) -> Corpus:
        """Unless told otherwise, the text is in the columns that it was in before."""
        settings = settings.replace(passage_words=settings.passage_words or self.read.passage_words)
        return read_like(sources, settings, self.text_columns)

    def assign(
        self, corpus: Corpus, progress: Progress = silent
    ) -> tuple[Assignments, list[Message]]:
        """The documents' topics, and what the user should know of them."""
        return self.assign_prepared(self.prepare(corpus, progress))

    def prepare(self, corpus: Corpus, progress: Progress = silent) -> NewTexts:
        tokens = tokenize(corpus, self.tokens, progress)
        vectors = vectors_of_new(self.bert, corpus.texts, progress) if self.bert else None
        return NewTexts(corpus, tokens, count_known(tokens, self.words, self.filter), vectors)

    def assign_prepared(self, new: NewTexts) -> tuple[Assignments, list[Message]]:
        corpus, tokens, counts = new.corpus, new.tokens, new.counts
        # Vectors give a topic to any text that has words at all.
        known = np.diff(tokens.offsets if self.bert else counts.indptr) > 0
        rows = np.flatnonzero(known)
        theta, corrected = self._shares(new, rows)
        notes = list(corpus.reading.notes)
        set_aside: dict[str, Ints] = {}
        if (share := counts.sum() / max(1, len(tokens.ids))) < self.known / 3:
            notes.append(
                message(
                    "The model knows only {share:.0%} of the words here, against {usual:.0%} in its"
                    " own corpus. Check that this text is in the same language and on like subjects.",
                    share=float(share),
                    usual=self.known,
                )
            )
        empty = np.array([not text for text in corpus.texts])
        if empty.any():
            set_aside["no_text"] = np.flatnonzero(empty)
        if len(unknown := np.flatnonzero(~known & ~empty)):
            set_aside["unknown_words"] = unknown
            count = len(unknown)
            notes.append(message("Rows with no known word, and so no topic: {count}.", count=count))
        if self.bert and (count := int(np.sum(known & (np.diff(counts.indptr) == 0)))):
            notes.append(
                message(
                    "Rows with no known word, whose topic rests on the encoder alone: {count}.",
                    count=count,
                )
            )
        numbers = [group[0] for group in self.members]
        return Assignments(corpus, theta, rows, numbers, self.names, set_aside, corrected), notes

    def _shares(self, new: NewTexts, rows: Ints) -> tuple[Floats, dict[int, int]]:
        """After all edits, and the model's own topic of each corrected text."""
        counts, vectors = new.counts[rows], None if new.vectors is None else new.vectors[rows]
        if not len(rows):
            return np.zeros((0, len(self.members)), np.float32), {}
        if self.bert and vectors is not None:
            theta = self.bert.rule.shares(vectors, counts)
        else:
            theta = infer(counts, self.phi, self.alpha)
        splits = [each.split for each in self.partings]
        parts = [each.part_of(counts, vectors) for each in self.partings]
        theta = merge_shares(with_parts(theta, splits, parts), self.members)
        moved = moved_to(new.corpus, rows, self.moved)
        targets = corrected_topics(moved, splits, parts, self.members)
        earlier = {int(i): int(theta[i].argmax()) for i in np.flatnonzero(targets != NOT_MOVED)}
        return with_corrections(theta, targets), earlier


def model_bytes(study: Study) -> bytes:
    """The file that `topiclab apply` takes."""
    store.write(buffer := io.BytesIO(), SavedTopics.of(study))
    return buffer.getvalue()
