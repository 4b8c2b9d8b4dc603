"""Help me choose: questions about pairs of topics, whose answers set K."""

import streamlit as st

from topiclab.models.choose_k.answers import MOST_QUESTIONS, Answer
from topiclab.models.choose_k.questions import Questions
from topiclab.models.choose_k.sweep import Sweep
from topiclab.report.choose_k.examples import example_texts
from topiclab.text.listing import listed
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain
from topiclab.workspace.answers import give_answer, take_back_answers, use_answers
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.text import CORPUS, MATRIX
from topiclab.workspace.study import Study


def help_me_choose(study: Study, sweep: Sweep) -> None:
    project, questions = session.project(), _questions(sweep, study.key(SWEEP))
    given = questions.own(project.record.settings.answers)
    question = questions.next(given)
    if question:
        st.markdown(
            t(
                "**Question {n} of at most {most}:** for your purpose, are these one subject or two?",
                n=len(given) + 1,
                most=MOST_QUESTIONS,
            )
        )
    elif given:
        st.markdown(f"**{t('Your answers give K = {k}.', k=questions.k(given))}**")
        low, high = sweep.recommendation.k_range
        if not low <= questions.k(given) <= high:
            st.caption(
                t(
                    "That lies outside the range that the scores support, so check its topics' reliability."
                )
            )
    else:
        st.markdown(t("The values of K that score well agree, so there is nothing to ask."))

    with st.container(horizontal=True):
        if question:
            choices = {t("One subject"): True, t("Two subjects"): False, t("Not sure"): None}
            for label, same in choices.items():
                # A key of its own for each question, so that a double click answers only one.
                key, answer = f"answer:{len(given)}:{same}", question.replace(same=same)
                save = session.guarded(give_answer)
                st.button(label, key, on_click=save, args=(project, questions, answer))
        if given:
            k, back = questions.k(given), session.guarded(take_back_answers)
            if st.button(
                t("Open {k} topics", k=k),
                "open k:answers",
                type="tertiary" if question else "primary",
            ):
                use_answers(project, questions)
                session.go("topics")
            st.button(t("Back"), on_click=back, args=(project, given[-1:]), type="tertiary")
            st.button(t("Start again"), on_click=back, args=(project, given), type="tertiary")
    if question:
        _topics(study, sweep, question)


@st.cache_resource(max_entries=8, show_spinner=False)
def _questions(_sweep: Sweep, key: str) -> Questions:
    return Questions(_sweep)


def _topics(study: Study, sweep: Sweep, question: Answer) -> None:
    fit, texts = sweep.typical(question.k), study.get(CORPUS).texts
    for column, topic in zip(st.columns(2, border=True), question.topics, strict=True):
        column.markdown(f"**{plain(listed(fit.top_words[topic]))}**")
        examples = example_texts(sweep, fit, topic, study.get(MATRIX), texts)
        column.markdown("\n".join(f"- {plain(text)}" for text in examples))
