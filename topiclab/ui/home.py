"""Starting, reopening, renaming and deleting projects."""

from collections.abc import Sequence
from pathlib import PurePath

import streamlit as st

from topiclab.errors import TopicLabError
from topiclab.text.corpus import Source
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import plain, show_error
from topiclab.workspace.classroom import is_shared
from topiclab.workspace.jobs.job import Job, delete_project
from topiclab.workspace.project import Project
from topiclab.workspace.samples import SAMPLES
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.topics import ANALYSIS


def _start(name: str, sources: Sequence[Source], settings: Settings = Settings()) -> None:
    session.open_project(session.shelf().create(name, sources, settings))
    session.go("corpus")


def upload() -> None:
    files = st.file_uploader(
        t(
            "CSV, Excel, text, Word, PDF, JSON, zip, or an export from CNKI, Web of Science or Scopus"
        ),
        accept_multiple_files=True,
    )
    if st.button(t("Read the files"), type="primary", disabled=not files) and files:
        _start(PurePath(files[0].name).stem, [Source(f.name, f.getvalue()) for f in files])


def paste() -> None:
    with st.form("paste", border=False):
        text = st.text_area(t("One document a line"), height=140)
        if st.form_submit_button(t("Read the text"), type="primary"):
            if text.strip():
                source = Source("pasted.txt", text.encode("utf-8-sig"))
                _start(t("Pasted text"), [source], Settings().replace(read={"unit": "line"}))
            show_error(TopicLabError("The box is empty. Paste some text into it first."))


def samples() -> None:
    for sample in SAMPLES.values():
        if st.button(t(sample.title), icon=":material/play_arrow:", width="stretch"):
            project = session.shelf().create(t(sample.title), [sample.source], sample.settings)
            session.open_project(project)
            if is_shared():
                project.join_pool()
            Job(project, ANALYSIS).start()
            session.go("number_of_topics")
        st.caption(t(sample.description))


def saved_projects() -> None:
    if projects := session.shelf().projects():
        st.subheader(t("Your projects"))
    for project in projects:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            _summary(project)
            with st.popover(t("Delete"), key=f"delete:{project.id}"):
                st.write(t("This removes the project's copy of the text and all its results."))
                if st.button(t("Delete for good"), f"confirm:{project.id}"):
                    delete_project(project)
                    st.rerun()


@session.guarded
def _summary(project: Project) -> None:
    record = project.record
    st.markdown(f"**{plain(record.name)}**", width="stretch")
    st.caption(f"{record.changed.astimezone():%Y-%m-%d %H:%M}", width="content")
    if st.button(t("Open"), f"open:{project.id}"):
        session.open_project(project)
        session.go("corpus")
    with st.popover(t("Rename"), key=f"rename:{project.id}"), st.form(project.id, border=False):
        name = st.text_input(t("Name"), record.name, max_chars=200)
        if st.form_submit_button(t("Save")):
            project.rename(name)
            st.rerun()
