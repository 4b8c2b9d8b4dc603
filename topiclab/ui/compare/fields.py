"""Choosing the fields of a comparison."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain
from topiclab.workspace.steps.text import CORPUS
from topiclab.workspace.study import Study


def previewed_field(
    place: DeltaGenerator, label: str, fields: list[str], setting: str, chosen: str | None
) -> str:
    """The field to show. Until one is chosen it is the first, and no export has it."""
    path, last = f"trends.{setting}", f"{setting}:{session.project().id}"
    wanted = chosen or st.session_state.get(last)
    shown = st.session_state[last] = wanted if wanted in fields else fields[0]
    place.selectbox(label, fields, **session.bound(path, lambda _: shown))
    st.toggle(
        t("Put this comparison in the report and the methods"),
        **session.bound(path, bool, lambda on: shown if on else None, key="on"),
    )
    return shown


def unit_choice(study: Study, caption: str) -> None:
    corpus = study.get(CORPUS)
    # No column's name is blank, so a space can stand for the guess.
    options = {" ": t("Automatic"), "": t("No column"), **{c: c for c in corpus.fields.columns}}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            t("Rows that count as one share their"),
            list(options),
            format_func=options.__getitem__,
            help=t("Paragraphs of one report, or posts of one author, are not independent."),
            width=260,
            **session.bound(
                "trends.unit_column",
                lambda column: column if column in options else " ",
                lambda column: None if column == " " else column,
            ),
        )
        st.caption(plain(caption))
