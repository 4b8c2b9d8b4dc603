"""What all figures share: topic colours, margins, and labels that stay text."""

import html

import plotly.graph_objects as go
from plotly.colors import qualitative

ACCENT, WARM, MUTED = "#3b7fc4", "#e8762c", "#8a919c"
_PALETTE = [*qualitative.D3, *qualitative.Dark24[:5], *qualitative.Dark24[6:], *qualitative.Light24]


def topic_colour(topic: int) -> str:
    """The colour of a topic or community, indexed from 0, as #RRGGBB. "Other", at -1, is grey."""
    return _PALETTE[topic % len(_PALETTE)] if topic >= 0 else MUTED


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def label(text: object) -> str:
    """Users' text for Plotly, which reads tags, entities, $maths$ and %{templates} in labels."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%", "&#37;")


def figure(title: str = "", height: int = 320) -> go.Figure:
    """An empty figure without a template, so that it takes the page's light or dark theme."""
    margin = {"l": 10, "r": 10, "t": 50 if title else 10, "b": 10}
    layout = {"height": height, "margin": margin, "template": "none"}
    axis = {"automargin": True, "zeroline": False}
    heading = {"text": title, "x": 0, "xref": "paper", "font": {"size": 15}}
    return go.Figure(layout={**layout, "title": heading, "xaxis": axis, "yaxis": axis})
