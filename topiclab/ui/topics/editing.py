"""Choosing K, and naming, merging, hiding and refitting topics, with undo."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import pandas as pd
import streamlit as st

from topiclab.models.lda.fitting import MAX_TOPICS
from topiclab.models.topics.edits import LONGEST_NAME, Edits, earlier_names
from topiclab.models.topics.view import NamedTopics
from topiclab.report.choose_k.advice import headline
from topiclab.report.topics.tables import topic_table
from topiclab.text.words.lists import dropping
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain
from topiclab.workspace.edits import edit_topics
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.topics import chosen_k
from topiclab.workspace.study import Study


def choose_k(study: Study) -> None:
    sweep, project = study.cached(SWEEP), session.project()
    best = sweep.recommendation.k if sweep else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = session.bound("k", lambda k: best if k is None else min(max(k, 2), MAX_TOPICS))
        st.number_input(t("Number of topics"), 2, MAX_TOPICS, None, width=170, **bound)
        for k in sorted(sweep.recommendation.shortlist) if sweep else ():
            st.button(
                t("{k} (recommended)", k=k) if k == best else str(k),
                on_click=session.guarded(project.change),
                kwargs={"k": None if k == best else k},
                disabled=k == chosen_k(study),
            )
        st.space("stretch")
        if _history():
            st.button(t("Undo"), icon=":material/undo:", on_click=_undo)


def warn_of_no_structure(study: Study) -> None:
    if (sweep := study.cached(SWEEP)) and sweep.recommendation.verdict == "none":
        st.warning(plain(headline(sweep)))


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


def topic_list(named: NamedTopics) -> None:
    """Every topic in a table, where names can be typed and topics hidden."""
    key, column = _key(named, "list"), st.column_config

    def apply(edits: Edits, change: tuple[int, dict[str, Any]]) -> Edits:
        number, cells = named.numbers[int(change[0])], change[1]
        edits = edits.renamed(number, cells["name"] or "") if "name" in cells else edits
        return edits.hiding(number, cells["hidden"]) if "hidden" in cells else edits

    def save() -> None:
        _edit(named, lambda e: reduce(apply, st.session_state[key]["edited_rows"].items(), e))

    st.caption(t("Double-click a name to change it. Hidden topics are left out of the charts."))
    st.data_editor(
        topic_table(named),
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
        key=key,
        on_change=save,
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
            placeholder=t("Choose a topic"),
        )
        if len(members := named.members[topic]) > 1:
            label = t("Separate {numbers}", numbers=plain(" + ".join(map(str, members))))
            st.button(label, on_click=_edit, args=(named, lambda edits: edits.split(number)))
        hide = (named, lambda edits: edits.hiding(number))
        st.button(t("Hide"), on_click=_edit, args=hide, disabled=not others)


def drop_words(named: NamedTopics, words: list[str]) -> None:
    with st.form(_key(named, "drop"), border=False, clear_on_submit=True):
        chosen = st.multiselect(t("Words to drop"), words, placeholder=t("Choose words"))
        if st.form_submit_button(t("Drop and refit")) and chosen:
            project = session.project()
            before, k = project.record.settings, sum(map(len, named.members))
            project.change(filter=dropping(before.filter, chosen), k=k)
            _history().append(lambda: _restore_words(before, chosen))
            st.rerun()


def _key(named: NamedTopics, name: str) -> str:
    """Widgets start afresh after every edit, so none carries a value over to another topic."""
    return f"{name}:{st.session_state.get('edits')}:{hash(named.edits.model_dump_json())}"


def _history() -> list[Callable[[], None]]:
    """What reverses each of this tab's edits."""
    return st.session_state.setdefault(f"undo:{session.project().id}", [])


@session.guarded
def _edit(named: NamedTopics, change: Callable[[Edits], Edits]) -> None:
    project = session.project()
    st.session_state["edits"] = st.session_state.get("edits", 0) + 1
    edit_topics(project, named, change)
    _history().append(lambda: edit_topics(project, named, lambda _: named.edits))


def _restore_words(before: Settings, words: list[str]) -> None:
    project = session.project()
    now = project.record.settings.filter
    stop_words = [word for word in now.stop_words if word not in words]
    was_kept = [word for word in before.filter.keep_words if word in words]
    lists = {"stop_words": stop_words, "keep_words": [*now.keep_words, *was_kept]}
    # The recommended K belongs to a sweep of the earlier settings, and holds only if they return.
    returned = now.replace(**lists) == before.filter
    project.change(filter=lists, **({"k": before.k} if returned else {}))


@session.guarded
def _undo() -> None:
    if _history():
        _history().pop()()
