"""Pages run by Streamlit's AppTest: their logic, without a browser."""

from pathlib import Path

import streamlit as st
from streamlit.testing.v1 import AppTest

from topiclab.workspace.home import home
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.project import Shelf
from topiclab.workspace.settings import Settings

ENTRY = Path(__file__).with_name("entry.py")


def new_project(documents, name="Test", **settings):
    shelf = Shelf(home() / "projects")
    return shelf.create(name, sources_of(documents), Settings().replace(**settings))


def open_page(name, project=None, language="en"):
    """A new tab on the page whose script is `pages/<name>.py`."""
    st.config.set_option("server.address", "127.0.0.1")
    app = AppTest.from_file(str(ENTRY), default_timeout=120)
    app.query_params.update({"lang": language, **({"project": project.id} if project else {})})
    app.switch_page(f"../../pages/{name}.py")
    return checked(app.run())


def checked(app):
    assert [each.value for each in app.exception] == []
    return app


def widget(widgets, label):
    """Such as `widget(app.selectbox, "Topic")`."""
    return next(each for each in widgets if each.label == label)


def click(app, label):
    return checked(widget(app.button, label).click().run())


def text(app):
    """All that the page says, without Markdown's escapes."""
    kinds = (app.markdown, app.caption, app.info, app.warning, app.error, app.success)
    said = "\n".join(each.value for kind in kinds for each in kind)
    return said.replace("\\", "").replace("\u2060", "")
