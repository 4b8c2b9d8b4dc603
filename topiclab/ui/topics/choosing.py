"""The top of the Topics page: which model to read, by its method and K."""

from typing import Any

import streamlit as st

from topiclab.models.lda.fitting import MAX_TOPICS
from topiclab.report.choose_k.advice import headline
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain
from topiclab.ui.topics import undo
from topiclab.workspace.export.exports import model_notes
from topiclab.workspace.fitted import ask_for_model, awaited, current_study, remove_model
from topiclab.workspace.project import Project
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.methods import METHODS, method_name
from topiclab.workspace.steps.topics import chosen_k
from topiclab.workspace.study import Study


def controls() -> None:
    project = session.project()
    study = _wanted(project)
    k, method = chosen_k(study), method_name(study)

    @session.guarded
    def ask(**wanted: Any) -> None:
        ask_for_model(project, False, **{"k": k, **wanted})

    st.session_state["topics:method"] = method if method in METHODS else None
    st.session_state["topics:k"] = k and min(max(k, 2), MAX_TOPICS)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            t("Method"),
            list(METHODS),
            format_func=lambda name: METHODS[name].title,
            required=True,
            key="topics:method",
            on_change=lambda: ask(method=st.session_state["topics:method"]),
        )
        st.number_input(
            t("Number of topics"),
            2,
            MAX_TOPICS,
            None,
            width=150,
            key="topics:k",
            on_change=lambda: ask(k=st.session_state["topics:k"]),
        )
        if sweep := study.cached(SWEEP):
            best = sweep.recommendation.k
            for other in sweep.recommendation.readings:
                label = t("{k} (recommended)", k=other) if other == best else str(other)
                kind: Any = "primary" if other == k else "secondary"
                st.button(label, on_click=ask, kwargs={"k": other}, type=kind)
        st.space("stretch")
        undo.button()


def encoder_in_play() -> bool:
    """Whether the model that is shown, or the one that is asked for, runs an encoder."""
    project = session.project()
    study = _wanted(project)
    name = method_name(study)
    return name in METHODS and METHODS[name].encodes


def cautions(study: Study) -> None:
    if (sweep := study.cached(SWEEP)) and sweep.recommendation.verdict == "none":
        st.warning(plain(headline(sweep)))
    for note in model_notes(study):
        st.warning(plain(note))


def removal(project: Project) -> None:
    """Offered once there is another model to fall back on."""
    record = project.record
    if len(record.models) > 1:
        with st.popover(t("Remove this model"), key=f"remove:{record.current}"):
            st.write(t("Its names are kept, and offered to similar topics."))
            remove = session.guarded(remove_model)
            st.button(
                t("Remove"),
                f"removed:{record.current}",
                on_click=remove,
                args=(project, record.current),
            )


def _wanted(project: Project) -> Study:
    return awaited(project) or current_study(project) or project.study()
