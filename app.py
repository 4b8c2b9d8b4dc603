"""The dashboard's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from topiclab.ui import shell


def main() -> None:
    shell.run(Path(__file__).parent / "pages")


app = st.App(main)
