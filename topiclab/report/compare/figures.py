"""Figures of topic shares over time and between groups."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from topiclab.arrays import Floats
from topiclab.models.compare.comparison import Comparison
from topiclab.models.compare.periods import Periods
from topiclab.models.topics.view import NamedTopics
from topiclab.report.style import MUTED, figure, label, translucent
from topiclab.report.topics.figures import colour
from topiclab.text.listing import shortened
from topiclab.translations import t

_MOST_GROUPS = 20
_MOST_COLUMNS = 250
_LEGEND = {"orientation": "h", "y": -0.1, "yanchor": "top", "x": 0, "traceorder": "normal"}


def trend_figure(
    named: NamedTopics, result: Comparison, periods: Periods, topics: list[int]
) -> go.Figure:
    """Lines with 95% intervals, broken at empty periods, above the numbers of documents."""
    shares, x = result.shares, periods.starts or periods.labels
    runs = np.split(np.arange(len(x)), np.flatnonzero(np.diff(periods.steps) > 1) + 1)

    def broken(values: Any) -> list[Any]:
        return [item for run in runs for item in (*(values[i] for i in run), None)][:-1]

    drawn = figure(t("Topic shares over time"), 470)
    alone = [int(run[0]) for run in runs if len(run) == 1]
    for i in topics:
        share, low, high = (
            v[:, i].round(5).tolist() for v in (shares.share, shares.low, shares.high)
        )
        common = {"legendgroup": str(i), "line": {"color": colour(named, i)}}
        quiet = {**common, "showlegend": False, "hoverinfo": "skip"}
        drawn.add_scatter(
            x=[v for run in runs for v in (*(x[j] for j in (*run, *run[::-1])), None)],
            y=[v for r in runs for v in (*(high[j] for j in r), *(low[j] for j in r[::-1]), None)],
            mode="none",
            fill="toself",
            fillcolor=translucent(colour(named, i), 0.16),
            **quiet,
        )
        if alone:
            drawn.add_scatter(
                x=[v for j in alone for v in (x[j], x[j], None)],
                y=[v for j in alone for v in (low[j], high[j], None)],
                mode="lines",
                opacity=0.35,
                **quiet,
            )
        drawn.add_scatter(
            x=broken(x),
            y=broken(share),
            name=label(named.labels[i]),
            customdata=broken(list(zip(periods.labels, low, high, strict=True))),
            hovertemplate="%{customdata[0]}: %{y:.1%} (%{customdata[1]:.1%}–%{customdata[2]:.1%})",
            hoverlabel={"namelength": -1},
            mode="lines+markers" if alone or len(x) <= 80 else "lines",
            marker={"size": 4},
            **common,
        )
    drawn.add_bar(
        x=x,
        y=shares.documents.tolist(),
        yaxis="y2",
        name=t("Documents"),
        marker={"color": MUTED, "line": {"width": 0}},
        showlegend=False,
    )
    time: dict[str, Any] = {"type": "date" if periods.starts else "category", "anchor": "y2"}
    if periods.starts and len(x) <= 12:
        time |= {"tickvals": x, "ticktext": periods.labels}
    return drawn.update_layout(
        xaxis=time,
        yaxis={"domain": [0.2, 1], "rangemode": "tozero", **_share_axis()},
        yaxis2={"domain": [0, 0.13], "title": {"text": t("Documents")}, "nticks": 3},
        showlegend=True,
        legend=_LEGEND,
    )


def group_figure(named: NamedTopics, result: Comparison, topics: list[int]) -> go.Figure:
    """Points with 95% intervals, for the largest groups."""
    shares = result.shares
    groups = np.sort(np.argsort(-shares.documents, kind="stable")[:_MOST_GROUPS])
    names = [f"{_short(shares.labels[g])} (n = {shares.documents[g]:,})" for g in groups]
    title = t("Topic shares by “{field}”", field=label(result.field))
    if len(groups) < len(shares.labels):
        title = t(
            "{title}: the largest {n} of {all} groups",
            title=title,
            n=len(groups),
            all=len(shares.labels),
        )
    drawn = figure(title, min(1100, 170 + len(groups) * (14 + 9 * len(topics))))
    for place, i in enumerate(topics):
        share = shares.share[groups, i]
        drawn.add_scatter(
            x=share.tolist(),
            y=(np.arange(len(groups)) + 0.7 * ((place + 0.5) / len(topics) - 0.5)).tolist(),
            error_x={
                "array": (shares.high[groups, i] - share).tolist(),
                "arrayminus": (share - shares.low[groups, i]).tolist(),
                "width": 0,
                "color": colour(named, i),
            },
            name=label(named.labels[i]),
            mode="markers",
            marker={"color": colour(named, i), "size": 8},
            hovertemplate="%{x:.1%}",
            hoverlabel={"namelength": -1},
        )
    rows = {"tickvals": list(range(len(groups))), "ticktext": names, "showgrid": False}
    lines = {"tickvals": (np.arange(len(groups)) + 0.5).tolist(), "showgrid": True}
    return drawn.update_layout(
        xaxis={"rangemode": "tozero", "showgrid": True, **_share_axis()},
        yaxis={**rows, "range": [len(groups) - 0.5, -0.5], "minor": lines},
        showlegend=True,
        legend={**_LEGEND, "yref": "container", "y": 0, "yanchor": "bottom"},
    )


def overview_figure(named: NamedTopics, result: Comparison) -> go.Figure:
    """Every topic in every period or group. Over time, topics are in order of their heyday."""
    shares, periods, topics = result.shares, result.periods, named.shown
    values: Floats = shares.share.T
    labels = [_short(name) for name in shares.labels]
    if periods:
        heyday = values**2 @ periods.steps / (values**2).sum(axis=1).clip(1e-30)
        topics = sorted(topics, key=lambda i: heyday[i])
        values, labels = _columns(values, periods, shares.documents)
    drawn = figure(t("All topics"), min(1500, 150 + 22 * len(topics)))
    drawn.add_heatmap(
        z=values[topics].round(4).tolist(),
        y=[label(named.labels[i]) for i in topics],
        text=[labels] * len(topics),
        zmin=0,
        zmax=float(np.nanquantile(values[topics], 0.99)),
        colorscale="YlGnBu",  # Its zero is yellow, and so unlike a blank.
        colorbar={"tickformat": ".0%", "thickness": 12},
        hoverongaps=False,
        hovertemplate="%{y}<br>%{text}: %{z:.1%}<extra></extra>",
    )
    ticks = [i for i, name in enumerate(labels) if name]
    ticks = ticks[:: -(-len(ticks) // (12 if periods else 50))]
    return drawn.update_layout(
        xaxis={"tickvals": ticks, "ticktext": [labels[i] for i in ticks], "showgrid": False},
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False, "ticksuffix": " "},
    )


def _columns(values: Floats, periods: Periods, documents: Any) -> tuple[Floats, list[str]]:
    """Evenly spaced columns: empty periods are blank, and neighbours pooled if there are many."""
    offsets = periods.steps - periods.steps[0]
    column = offsets // -(-(offsets[-1] + 1) // _MOST_COLUMNS)
    counts = np.bincount(column, documents)
    totals = np.array([np.bincount(column, row * documents) for row in values])
    first = dict(zip(column[::-1].tolist(), periods.labels[::-1], strict=True))
    return totals / np.where(counts, counts, np.nan), [first.get(i, "") for i in range(len(counts))]


def _share_axis() -> dict[str, Any]:
    return {"tickformat": ".1~%", "title": {"text": t("Mean share of a document")}}


def _short(name: str) -> str:
    return label(shortened(name, 40))
