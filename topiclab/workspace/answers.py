"""Saving the answers that choose K."""

from collections.abc import Sequence

from topiclab.models.choose_k.answers import MOST_QUESTIONS, Answer
from topiclab.models.choose_k.questions import Questions
from topiclab.workspace.fitted import ask_for_model
from topiclab.workspace.project import Project
from topiclab.workspace.settings import Settings

_KEPT = 5 * MOST_QUESTIONS
"""Answers about other sweeps stay, for their models' methods."""


def give_answer(project: Project, questions: Questions, answer: Answer) -> None:
    """The last one sets K. A question that another tab has answered is not answered twice."""

    def add(settings: Settings) -> Settings:
        if questions.next(questions.own(settings.answers)) != answer.replace(same=None):
            return settings
        return settings.replace(answers={"given": (*settings.answers.given, answer)[-_KEPT:]})

    project.update(add)
    given = questions.own(project.record.settings.answers)
    if questions.next(given) is None:
        ask_for_model(project, k=questions.k(given))


def take_back_answers(project: Project, answers: Sequence[Answer]) -> None:
    def remove(settings: Settings) -> Settings:
        rest = [each for each in settings.answers.given if each not in answers]
        return settings.replace(answers={"given": rest})

    project.update(remove)
