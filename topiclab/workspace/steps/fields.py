"""Fields that a project adds to its corpus: the corrected topics, and Classify's labels."""

from dataclasses import dataclass, replace

import pandas as pd

from topiclab.text.corpus import Corpus
from topiclab.workspace.steps.text import CORPUS
from topiclab.workspace.study import Step, Study

CORRECTED, CLASSIFIED = "topiclab_topic", "topiclab_label"


@dataclass(frozen=True)
class AddedFields:
    table: pd.DataFrame


ADDED = Step(
    "added-fields",
    AddedFields,
    lambda s: (s.key(CORPUS), s.settings.added),
    lambda s, _: AddedFields(pd.DataFrame()),
)
"""Stored when a field is added. A corpus that is read in another way has none."""


def with_added(study: Study) -> Corpus:
    corpus, added = study.get(CORPUS), study.cached(ADDED)
    if added is None or added.table.empty:
        return corpus
    columns = {str(name): values.to_numpy() for name, values in added.table.items()}
    return replace(corpus, fields=corpus.fields.assign(**columns))
