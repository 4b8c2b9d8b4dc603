"""The sidebar's list of a project's models."""

from collections import Counter
from typing import Any

import streamlit as st

from topiclab.translations import t
from topiclab.ui import session
from topiclab.workspace.fitted import find_models, has_other_settings, switch_model
from topiclab.workspace.project import FittedModel, Project
from topiclab.workspace.steps.methods import METHODS

_MOST_IN_VIEW = 4


def model_switch(project: Project) -> None:
    find_models(project)
    record = project.record
    if not record.models:
        st.caption(t("No model yet"))
        return
    labels, key = _labels(project), f"model:{project.id}"
    st.session_state[key] = record.current if record.current in labels else None
    widget: Any = st.radio if len(labels) <= _MOST_IN_VIEW else st.selectbox
    widget(
        t("Model"),
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=session.guarded(lambda: switch_model(project, st.session_state[key])),
    )


def title(model: FittedModel) -> str:
    plain = f"{METHODS[model.settings.method].title}, K = {model.settings.k}"
    return t("{model}, with themes", model=plain) if model.settings.themes else plain


def _labels(project: Project) -> dict[str, str]:
    """By key. Models that would read alike are numbered in the order of their fitting."""
    labels, seen = {}, Counter[str]()
    models = project.record.models
    for model in sorted(models, key=lambda each: (each.settings.method, each.settings.k)):
        label = title(model)
        if has_other_settings(project, model):
            label = t("{model} (earlier settings)", model=label)
        seen[label] += 1
        labels[model.key] = label if seen[label] == 1 else f"{label} {seen[label]}"
    return labels
