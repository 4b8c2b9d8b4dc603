import numpy as np
import pytest

from tests.planted import two_level_matrix
from topiclab.models.choose_k.answers import Answers
from topiclab.models.choose_k.criteria import crosstab
from topiclab.models.choose_k.questions import Questions
from topiclab.models.choose_k.sweep import SweepSettings, sweep
from topiclab.models.lda.fitting import LdaFitter
from topiclab.report.choose_k.methods import choice_sentences

MATRIX, FINE = two_level_matrix()


@pytest.fixture(scope="module")
def swept():
    return sweep(MATRIX, LdaFitter, SweepSettings(k_max=12, repeats=2))


def answered(swept, labels):
    questions, answers = Questions(swept), []
    while question := questions.next(answers):
        table = crosstab(swept.typical(question.k).main_topic, labels[swept.rows])
        first, second = table.argmax(axis=1)[list(question.topics)]
        answers.append(question.replace(same=bool(first == second)))
    return questions, answers


@pytest.mark.parametrize(("labels", "k"), [(FINE // 3, 3), (FINE, 9)])
def test_the_answers_lead_to_the_level_that_the_reader_has_in_mind(swept, labels, k):
    questions, answers = answered(swept, labels)
    assert questions.k(answers) == k
    assert len({frozenset(answer.words) for answer in answers}) == len(answers) <= 10
    said = " ".join(choice_sentences(swept, k, Answers(given=answers)))
    assert f"We then read {len(answers)} pairs of topics" in said
    assert f"gave K = {k}." in said


def test_unsure_answers_and_those_about_other_topics_change_nothing(swept):
    questions, answers = answered(swept, np.zeros_like(FINE))
    assert questions.k([each.replace(same=None) for each in answers]) == swept.recommendation.k
    foreign = [each.replace(words=("other",)) for each in answers]
    assert questions.own(Answers(given=[*foreign, answers[0]])) == answers[:1]
