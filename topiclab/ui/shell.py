"""What surrounds every page: navigation, language, the open project, and errors."""

from pathlib import Path

import streamlit as st

from topiclab.translations import LANGUAGES, t, translatable
from topiclab.ui import session
from topiclab.ui.text import plain

PAGES = {
    "home": (translatable("Home"), "home"),
    "corpus": (translatable("Corpus"), "description"),
    "number_of_topics": (translatable("Number of topics"), "show_chart"),
    "word_network": (translatable("Word network"), "hub"),
    "topics": (translatable("Topics"), "bubble_chart"),
    "short_texts": (translatable("Short texts"), "short_text"),
    "compare": (translatable("Compare"), "timeline"),
    "classify": (translatable("Classify"), "label"),
    "export": (translatable("Export"), "download"),
}
_STYLE = "<style>[data-testid=stMainBlockContainer] {padding: 3rem 2.5rem 4rem}</style>"

# Streamlit's uploader has no setting for its own words.
_UPLOADER_IN_CHINESE = """<style>
[data-testid=stFileUploaderDropzone] > span button p {font-size: 0}
[data-testid=stFileUploaderDropzone] > span button p::after {content: "选择文件"; font-size: 0.95rem}
[data-testid=stFileUploaderDropzoneInstructions] span {font-size: 0}
[data-testid=stFileUploaderDropzoneInstructions] span::after {
    content: "或拖到此处，最大 500 MB"; font-size: 0.875rem}
</style>"""


@session.guarded
def run(folder: Path) -> None:
    # An icon by name would be fetched from Google; an emoji is drawn by the browser.
    st.set_page_config("TopicLab", "🔬", layout="wide", initial_sidebar_state=220)
    st.html(_STYLE + _UPLOADER_IN_CHINESE * (session.language() == "zh"))
    st.session_state["pages"] = pages = {
        name: st.Page(folder / f"{name}.py", title=t(title), icon=f":material/{icon}:")
        for name, (title, icon) in PAGES.items()
    }
    page = st.navigation(list(pages.values()))
    with st.sidebar:
        _language_switch()
        _project_name()
    page.run()


def _language_switch() -> None:
    def switch() -> None:
        st.session_state["language"] = st.session_state["language switch"]

    st.session_state["language switch"] = session.language()
    if "language" in st.session_state or "lang" in st.query_params:
        st.session_state["language"] = st.query_params["lang"] = session.language()
    st.segmented_control(
        "Language / 语言",
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        key="language switch",
        on_change=switch,
    )


@session.guarded
def _project_name() -> None:
    if project := session.current_project():
        session.open_project(project)
        st.query_params["project"] = project.id
        st.caption(t("Project: {name}", name=plain(project.record.name)))
