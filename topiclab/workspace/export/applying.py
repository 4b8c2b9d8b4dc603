"""Giving topics to new documents, with a saved model and the preparation that it was fitted with."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.lda.fitting import infer
from topiclab.models.topics.view import merge_shares
from topiclab.progress import Progress, silent
from topiclab.report.topics.tables import Assignments
from topiclab.text.corpus import Corpus, Source
from topiclab.text.read.settings import ReadSettings
from topiclab.text.words.matrix import count_known
from topiclab.text.words.settings import FilterSettings, TokenSettings
from topiclab.text.words.tokens import tokenize
from topiclab.translations import Message, message
from topiclab.workspace.edits import named_topics
from topiclab.workspace.inputs import read_like
from topiclab.workspace.steps.bert import BertModel, shares_of_new
from topiclab.workspace.steps.text import CORPUS, TOKENS
from topiclab.workspace.steps.topics import TOPICS, rule_of
from topiclab.workspace.study import Study

MODEL_FILE = "model.npz"


@dataclass(frozen=True)
class SavedTopics:
    """All that new documents need, and none of the old ones. phi is as fitted, before merging.

    known: the share of the fitted corpus's words that are in the model's vocabulary.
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
        tokens = tokenize(corpus, self.tokens, progress)
        counts = count_known(tokens, self.words, self.filter)
        if self.bert:  # Its vectors give a topic to any text that has words at all.
            known = np.diff(tokens.offsets) > 0
            theta = shares_of_new(self.bert, corpus, counts, progress)[known]
        else:
            known = np.diff(counts.indptr) > 0
            theta = infer(counts[known], self.phi, self.alpha)
        theta = merge_shares(theta, self.members)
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
        numbers = [group[0] for group in self.members]
        rows = np.flatnonzero(known)
        return Assignments(corpus, theta, rows, numbers, self.names, set_aside), notes
