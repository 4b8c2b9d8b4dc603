"""The numbers behind any figure, as a table."""

import html
import re
from typing import Any

import pandas as pd
import plotly.graph_objects as go

_TAG = re.compile(r"<[^<>]*>")


def figure_table(figure: go.Figure) -> pd.DataFrame:
    """A row for each point, bar or cell."""
    tables = [_trace_table(trace) for trace in figure.data]
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
    return table.map(as_text).dropna(axis="columns", how="all")


def as_text(value: Any) -> Any:
    """The reverse of `style.label`. Other values stay as they are."""
    return html.unescape(_TAG.sub(" ", value)).strip() if isinstance(value, str) else value


def _trace_table(trace: Any) -> pd.DataFrame:
    if trace.type == "heatmap":
        cells = pd.DataFrame(list(trace.z), trace.y, trace.x).rename_axis(index="y", columns="x")
        return cells.stack().rename("value").reset_index().assign(series=trace.name)
    columns = {
        name: pd.Series(list(values))
        for name in ("x", "y", "labels", "values")
        if name in trace and (values := trace[name]) is not None
    }
    for axis in ("x", "y"):
        for side, name in (("array", "plus"), ("arrayminus", "minus")):
            if f"error_{axis}" in trace and (values := trace[f"error_{axis}"][side]) is not None:
                columns[f"{axis}_{name}"] = pd.Series(list(values))
    return pd.DataFrame({"series": trace.name, **columns}) if columns else pd.DataFrame()
