"""The project's current model, and the means to get one."""

from typing import TypeVar

import streamlit as st

from topiclab.models.topics.view import NamedTopics
from topiclab.translations import t
from topiclab.ui import running, session
from topiclab.ui.bert.settings import announce
from topiclab.workspace.edits import with_edits
from topiclab.workspace.steps.topics import BERT_MODEL, TOPICS, chosen_k
from topiclab.workspace.study import Step, Study

T = TypeVar("T")


def current_model() -> tuple[Study, NamedTopics]:
    """The project's topics. Until there are any, the page shows how to get them, and stops."""
    study = session.study()
    if chosen_k(study) is None:
        st.info(t("There are no topics yet. Find their number, or type one on the Topics page."))
        session.link("number_of_topics", t("Find the number of topics"))
        st.stop()
    topics = fitted(study, TOPICS, t("Fit the topics"))
    if topics is None:
        st.stop()
    if study.settings.method != "lda" and not fitted(study, BERT_MODEL, t("Fit the topics")):
        st.stop()
    return study, with_edits(study, topics)


def fitted(study: Study, step: Step[T], button: str) -> T | None:
    """Plain LDA starts by itself. Only a click loads an encoder: the project may be imported."""
    if study.settings.method == "lda":
        return running.result(step, button, auto=True)
    if (value := study.cached(step)) is not None:
        return value
    return running.result(step, button) if announce(study, step) else None


def shown_model() -> tuple[Study, NamedTopics] | None:
    """The current model if there is one, for a page that does without."""
    study = session.study()
    topics = study.cached(TOPICS)
    return None if topics is None else (study, with_edits(study, topics))


def open_model(k: int) -> None:
    """Make the model of `k` topics current, fitting it if need be, and go to it."""
    session.project().change(k=k)
    session.go("topics")
