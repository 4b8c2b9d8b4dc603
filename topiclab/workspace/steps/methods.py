"""The ways of finding topics. A method is one entry in `METHODS`."""

from collections.abc import Callable
from dataclasses import dataclass

from topiclab.errors import TopicLabError
from topiclab.models.bert.encoder import LIBRARIES
from topiclab.models.choose_k.method_choice import suits_vectors
from topiclab.models.devices import is_installed
from topiclab.models.lda.fitting import Learner
from topiclab.models.lda.order import Arranged
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress, silent
from topiclab.translations import Message, t
from topiclab.workspace.steps import bert, lda
from topiclab.workspace.steps.bert import BertModel
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.steps.vectors import encoder_of, is_encoded
from topiclab.workspace.study import Step, Study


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
    fit: Callable[[Study, Arranged, int, Progress], tuple[Topics, BertModel | None]]
    describe: Callable[[Study, BertModel | None], list[str]] = lambda study, rule: []
    encodes: bool = False


METHODS = {
    "lda": Method("LDA", lda.inputs, lda.learner, lda.fit),
    "bert-lda": Method("BERT-LDA", bert.inputs, bert.learner, bert.fit, bert.describe, True),
}


@dataclass(frozen=True)
class Choice:
    """The method that "auto" took. failure: why the encoder could not be had, if it was wanted."""

    method: str
    failure: Message | None = None


def wants_encoder(study: Study, progress: Progress = silent) -> bool:
    """Whether fitting would run an encoder, if one can be had."""
    if (name := method_name(study)) in METHODS:
        return METHODS[name].encodes
    return is_installed(*LIBRARIES) and suits_vectors(study.get(MATRIX, progress))


def _choose(study: Study, progress: Progress) -> Choice:
    if not suits_vectors(study.get(MATRIX, progress)):
        return Choice("lda")
    try:
        if not is_encoded(study):
            encoder_of(study, progress).model  # noqa: B018  Downloads it.
    except TopicLabError as error:
        return Choice("lda", error.message)
    return Choice("bert-lda")


CHOICE = Step("method", Choice, lambda s: (s.key(MATRIX), s.settings.bert.encoder), _choose)


def settled(study: Study, progress: Progress = silent) -> Study:
    """The study with a definite method in place of "auto"."""
    if study.settings.method != "auto":
        return study
    return study.replace(method=study.get(CHOICE, progress).method)


def method_name(study: Study) -> str:
    """A key of `METHODS`, or "auto" until that has been settled."""
    choice = study.cached(CHOICE) if study.settings.method == "auto" else None
    return choice.method if choice else study.settings.method


def method(study: Study) -> Method:
    return METHODS[settled(study).settings.method]


def method_note(study: Study) -> str | None:
    """Why plain LDA ran, where "auto" would rather have taken BERT-LDA."""
    choice = study.cached(CHOICE)
    if not (choice and choice.failure and choice.method == method_name(study)):
        return None
    return t(
        "BERT-LDA would suit these texts better, but its encoder could not be had, so plain LDA"
        " was used. {cause}",
        cause=str(choice.failure),
    )


def model_inputs(study: Study) -> object:
    """What every fit of the study depends on, besides K."""
    name = method_name(study)
    own = METHODS[name].inputs(study) if name in METHODS else None
    return study.key(MATRIX), name, own, study.settings.seed
