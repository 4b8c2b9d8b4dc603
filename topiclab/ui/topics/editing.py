"""Naming, merging, hiding and refitting topics, with undo."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from topiclab.models.topics.edits import LONGEST_NAME, Edits, earlier_names
from topiclab.models.topics.view import NamedTopics
from topiclab.report.topics.tables import topic_table
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain
from topiclab.ui.topics import undo
from topiclab.workspace.edits import Change, edit_topics
from topiclab.workspace.refit import drop_and_refit
from topiclab.workspace.study import Study


def offer_earlier_names(study: Study, named: NamedTopics) -> None:
    if not (offered := earlier_names(named.edits, study.settings.edits)):
        return
    with st.expander(t("Names from an earlier model may fit these topics: {n}", n=len(offered))):
        words = [", ".join(named.edits.words[number - 1]) for number in offered]
        table = {t("Topic"): list(offered), t("Name"): [*offered.values()], t("Top words"): words}
        st.dataframe(pd.DataFrame(table), hide_index=True)
        st.button(
            t("Use these names"),
            on_click=_edit,
            args=(named, lambda edits: edits.replace(names={**offered, **edits.names})),
        )


@dataclass
class _Table:
    """The editor stays in place while it alone makes the changes, so that typing can go on.

    edits: the model's, as the editor last left them. saved: the cells that it has reported.
    """

    key: str
    rows: pd.DataFrame
    edits: Edits | None
    saved: dict[tuple[int, str], Any]


def _table(named: NamedTopics) -> _Table:
    table = st.session_state.get("topic table")
    if table is None or table.edits != named.edits or table.key not in st.session_state:
        table = _Table(f"topic table:{uuid4().hex}", topic_table(named), named.edits, {})
        st.session_state["topic table"] = table
    return table


def _save_cells(named: NamedTopics, table: _Table) -> None:
    rows = st.session_state[table.key]["edited_rows"]
    cells = {(int(i), name): value for i, row in rows.items() for name, value in row.items()}
    # A cell that was changed back may no longer be reported.
    cells = {(i, name): table.rows[name].iloc[i] for i, name in table.saved} | cells
    new = {place: value for place, value in cells.items() if table.saved.get(place, ...) != value}

    def change(edits: Edits) -> Edits:
        for (i, name), value in new.items():
            number = named.numbers[i]
            edits = (
                edits.renamed(number, value or "")
                if name == "name"
                else edits.hiding(number, value)
            )
        return edits

    _edit(named, change)
    cleared = any(name == "name" and not value for (_, name), value in new.items())
    table.saved = cells
    table.edits = None if cleared or table.edits is None else change(table.edits)


def topic_list(named: NamedTopics) -> None:
    """Every topic in a table, where names can be typed and topics hidden."""
    table, column = _table(named), st.column_config
    st.caption(t("Double-click a name to change it. Hidden topics are left out of the charts."))
    st.data_editor(
        table.rows,
        column_order=["topic", "name", "size", "reliability", "words", "hidden"],
        column_config={
            "topic": column.NumberColumn(t("Topic"), width=55),
            "name": column.TextColumn(t("Name"), width=220, max_chars=LONGEST_NAME),
            "size": column.ProgressColumn(
                t("Size"), width=120, format="percent", max_value=float(named.sizes.max())
            ),
            "reliability": column.NumberColumn(t("Reliability"), width=80, format="%.2f"),
            "words": column.TextColumn(t("Top words"), width=480),
            "hidden": column.CheckboxColumn(t("Hide"), width=55),
        },
        disabled=["topic", "size", "reliability", "words"],
        hide_index=True,
        height="content" if named.topics.k <= 30 else 700,
        key=table.key,
        on_change=_save_cells,
        args=(named, table),
    )


def edit_topic(named: NamedTopics, topic: int) -> None:
    number, key = named.numbers[topic], _key(named, f"name:{topic}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            t("Name"),
            named.names[topic],
            max_chars=LONGEST_NAME,
            key=key,
            on_change=lambda: _edit(named, lambda e: e.renamed(number, st.session_state[key])),
        )
        others = {named.numbers[i]: named.labels[i] for i in named.shown if i != topic}
        partner = _key(named, f"merge:{topic}")

        def merge() -> None:
            pair = number, st.session_state[partner]
            _edit(named, lambda edits: edits.merged(pair))
            st.session_state["topics:chosen"] = min(pair)

        st.selectbox(
            t("Merge with"),
            others,
            None,
            others.__getitem__,
            partner,
            on_change=merge,
            disabled=topic not in named.shown,
            placeholder=t("Choose a topic"),
        )
        if len(members := named.members[topic]) > 1:
            label = t("Separate {numbers}", numbers=plain(" + ".join(map(str, members))))
            st.button(label, on_click=_edit, args=(named, lambda edits: edits.split(number)))
        # A hidden topic stays in view, with another button, so a double click hides only one.
        hidden, hide = topic not in named.shown, (named, lambda edits: edits.hiding(number))
        st.button(
            t("Hide"), f"hide:{number}", on_click=_edit, args=hide, disabled=hidden or not others
        )
    if hidden:
        show = (named, lambda edits: edits.hiding(number, False))
        st.button(t("Show this topic again"), f"show:{number}", on_click=_edit, args=show)


def drop_words(study: Study, named: NamedTopics, words: list[str]) -> None:
    with st.form(_key(named, "drop"), border=False, clear_on_submit=True):
        chosen = st.multiselect(t("Words to drop"), words, placeholder=t("Choose words"))
        if st.form_submit_button(t("Drop and refit")) and chosen:
            take_back = drop_and_refit(session.project(), study, chosen)
            dropped = set(chosen)
            undo.record(undo.Done(lambda now: dropped.isdisjoint(now.topics.words), take_back))
            st.rerun()


def _key(named: NamedTopics, name: str) -> str:
    """Widgets start afresh after every edit, so none carries a value over to another topic."""
    return f"{name}:{st.session_state.get('edits')}:{hash(named.edits.model_dump_json())}"


@session.guarded
def _edit(named: NamedTopics, change: Change) -> None:
    project, words = session.project(), named.edits.words
    st.session_state["edits"] = st.session_state.get("edits", 0) + 1
    if inverse := edit_topics(project, named, change):
        take_back = partial(edit_topics, project, named, inverse)
        undo.record(undo.Done(lambda now: now.edits.words == words, take_back))
