"""Importing a project file."""

import streamlit as st

from topiclab.translations import t
from topiclab.ui import session
from topiclab.workspace.transfer import import_project


@session.guarded
def import_widget() -> None:
    file = st.file_uploader(t("A .topiclab file from the Export page"), ["topiclab", "zip"])
    if st.button(t("Import the project"), disabled=not file) and file:
        session.open_project(import_project(session.shelf(), file, file.name))
        session.go("topics")
