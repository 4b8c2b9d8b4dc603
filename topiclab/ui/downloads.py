"""Download buttons whose files are made only when they are clicked."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from topiclab.translations import language, speaking


def download(label: str, name: str, make: Callable[[], bytes], key: str, **options: Any) -> None:
    spoken = language.get()

    def made() -> bytes:
        with speaking(spoken):  # Streamlit calls this from another thread.
            return make()

    st.download_button(label, made, name, key=key, on_click="ignore", **options)
