"""The ways of finding topics. A method is one entry in `METHODS`."""

from collections.abc import Callable
from dataclasses import dataclass

from topiclab.models.lda.fitting import Learner
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress
from topiclab.workspace.steps import bert, lda
from topiclab.workspace.steps.bert import BertModel
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.study import Study


@dataclass(frozen=True)
class Method:
    """inputs: what its topics depend on, besides the term matrix, K and the seed.

    learner: its fits describe exactly the documents and words of the matrix that it is given.
    fit: the final model of K topics, with its rule for new texts if their words do not suffice.
    describe: what a paper's methods say of it, besides what they say of LDA.
    encodes: it runs an encoder, so the dashboard starts it only on a click.
    """

    title: str
    inputs: Callable[[Study], object]
    learner: Callable[[Study, Progress], Learner]
    fit: Callable[[Study, int, Progress], tuple[Topics, BertModel | None]]
    describe: Callable[[Study, BertModel | None], list[str]] = lambda study, rule: []
    encodes: bool = False


METHODS = {
    "lda": Method("LDA", lda.inputs, lda.learner, lda.fit),
    "bert-lda": Method("BERT-LDA", bert.inputs, bert.learner, bert.fit, bert.describe, True),
}


def method(study: Study) -> Method:
    return METHODS[study.settings.method]


def model_inputs(study: Study) -> object:
    """What every fit of the study depends on, besides K."""
    settings = study.settings
    return study.key(MATRIX), settings.method, method(study).inputs(study), settings.seed
