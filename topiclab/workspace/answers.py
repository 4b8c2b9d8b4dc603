"""Saving the answers that choose K."""

from collections.abc import Sequence

from topiclab.models.choose_k.answers import MOST_QUESTIONS, Answer
from topiclab.models.choose_k.questions import Questions
from topiclab.workspace.fitted import ask_for_model
from topiclab.workspace.project import Project, Record
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.topics import TOPICS

_KEPT = 5 * MOST_QUESTIONS
"""Answers about other sweeps stay, in case their settings come back."""


def give_answer(project: Project, questions: Questions, answer: Answer) -> None:
    """The last one sets K. A question that another tab has answered is not answered twice."""

    def add(settings: Settings) -> Settings:
        if questions.next(questions.own(settings.answers)) != answer.replace(same=None):
            return settings
        return settings.replace(answers={"given": (*settings.answers.given, answer)[-_KEPT:]})

    project.update(add)
    given = questions.own(project.record.settings.answers)
    if questions.next(given) is None:
        use_answers(project, questions)


def use_answers(project: Project, questions: Questions) -> None:
    """Ask for the K that the answers so far give. Its model keeps them, for its methods."""
    answers = project.record.settings.answers
    ask_for_model(project, k=questions.k(questions.own(answers)))
    key = project.study().key(TOPICS)

    def with_answers(record: Record) -> Record:
        kept = [
            m.replace(settings={"answers": answers}) if m.key == key else m for m in record.models
        ]
        return record.replace(models=kept)

    project.revise(with_answers)


def take_back_answers(project: Project, answers: Sequence[Answer]) -> None:
    def remove(settings: Settings) -> Settings:
        rest = [each for each in settings.answers.given if each not in answers]
        return settings.replace(answers={"given": rest})

    project.update(remove)
