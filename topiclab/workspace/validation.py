"""Drawing a model's validation, and saving people's answers to it."""

from topiclab.errors import TopicLabError
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.view import NamedTopics
from topiclab.models.validate.record import Validation
from topiclab.models.validate.tasks import draw
from topiclab.workspace.edits import edit_topics
from topiclab.workspace.project import Project
from topiclab.workspace.steps.text import CORPUS, MATRIX, copies_among
from topiclab.workspace.study import Study


def start_validation(project: Project, study: Study, named: NamedTopics, per_topic: int) -> None:
    """One that another tab has started meanwhile stays."""
    corpus, matrix, copies = (
        study.get(CORPUS),
        study.get(MATRIX),
        copies_among(study, named.topics.rows),
    )
    drawn = draw(named, corpus, matrix, copies, per_topic, study.settings.seed)
    edit_topics(project, named, lambda edits: edits.replace(validation=edits.validation or drawn))


def discard_validation(project: Project, named: NamedTopics) -> None:
    edit_topics(project, named, lambda edits: edits.replace(validation=None))


def save_answers(
    project: Project, named: NamedTopics, coder: str, given: dict[int, int | None]
) -> None:
    """Beside whatever other coders have answered meanwhile."""
    if not coder.strip():
        raise TopicLabError("Type the coder's name first.")

    def change(edits: Edits) -> Edits:
        seen, latest = named.edits.validation, edits.validation
        if not (seen and latest and seen.tasks == latest.tasks):
            raise TopicLabError("These tasks were discarded in another tab.")
        return edits.replace(validation=latest.answered(latest.spelling(coder), given))

    edit_topics(project, named, change)


def task_texts(study: Study, validation: Validation) -> dict[str, str]:
    """By fingerprint."""
    corpus, wanted = study.get(CORPUS), {task.document for task in validation.tasks}
    pairs = zip(corpus.fingerprints, corpus.texts, strict=True)
    return {fingerprint: text for fingerprint, text in pairs if fingerprint in wanted}
