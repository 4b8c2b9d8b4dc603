"""Showing a Plotly figure."""

import plotly.graph_objects as go
import streamlit as st

_CONFIG = {"displaylogo": False, "toImageButtonOptions": {"format": "png", "scale": 4}}


def chart(figure: go.Figure, key: str | None = None) -> None:
    st.plotly_chart(figure, config=_CONFIG, key=key)
