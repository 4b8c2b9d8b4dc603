"""What all figures share: topic colours, margins, and labels that stay text."""

import html
import math

import plotly.graph_objects as go

ACCENT, WARM, MUTED = "#3b7fc4", "#e8762c", "#8a919c"
_PALETTE = (
    *("#1f77b4", "#f07c14", "#2ca02c", "#d62728", "#9467bd", "#9c6644", "#e377c2", "#10b0c0"),
    *("#b0a800", "#5a4fe0", "#c2187a", "#0b7d6c", "#f2887a", "#6f9ff0", "#6b7d1a", "#b13ee0"),
    *("#c9962e", "#4a6888", "#3fbf8f", "#a04860", "#78b428", "#b59ae8", "#bd4f00", "#7f9f9a"),
)
"""Dark enough for a light page and light enough for a dark one. Past these, numbers tell topics apart."""


def topic_colour(topic: int) -> str:
    """The colour of a topic or community, indexed from 0, as #RRGGBB. "Other", at -1, is grey."""
    return _PALETTE[topic % len(_PALETTE)] if topic >= 0 else MUTED


def look_alike(one: str, other: str) -> bool:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) < 75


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
