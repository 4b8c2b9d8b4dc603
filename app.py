"""The dashboard's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from topiclab.ui import shell
from topiclab.ui.gate import Gate


def main() -> None:
    shell.run(Path(__file__).parent / "pages")


app = st.App(main, middleware=[Middleware(Gate)])
