"""This tab's changes to each model. Undo takes back only a change that can be seen."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from topiclab.models.topics.view import NamedTopics
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.topics.current import shown_model


@dataclass(frozen=True)
class Done:
    """shows: whether the change can be seen in a model."""

    shows: Callable[[NamedTopics], bool]
    take_back: Callable[[], object]


def record(done: Done) -> None:
    _history().append(done)


def button() -> None:
    if (shown := shown_model()) and any(done.shows(shown[1]) for done in _history()):
        st.button(t("Undo"), "undo", icon=":material/undo:", on_click=_undo, args=(shown[1],))


@session.guarded
def _undo(named: NamedTopics) -> None:
    if visible := [done for done in _history() if done.shows(named)]:
        _history().remove(visible[-1])
        visible[-1].take_back()


def _history() -> list[Done]:
    return st.session_state.setdefault(f"undo:{session.project().id}", [])
