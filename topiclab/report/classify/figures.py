"""Learning curves, the confusion matrix, and attention on words."""

import html

import numpy as np
import plotly.graph_objects as go

from topiclab.arrays import Ints
from topiclab.models.classify.results import BASELINE, Leaderboard
from topiclab.report.classify.sentences import MEASURE_TITLES, model_title
from topiclab.report.style import ACCENT, MUTED, WARM, figure, label, translucent
from topiclab.text.listing import shortened
from topiclab.translations import t

CURVES = ("loss", "accuracy", "recall", "f1")
_COLOURS = (ACCENT, WARM, "#3f9b5b", "#9467bd")
_MOST_NUMBERED_CLASSES = 15


def curves(standing: Leaderboard) -> go.Figure:
    """Each network's validation (solid) and training (dotted) figures, and the baseline's level."""
    titles = [t(MEASURE_TITLES[measure]) for measure in CURVES]
    result = figure(height=290).set_subplots(1, 4, subplot_titles=titles, horizontal_spacing=0.06)
    last = max((curve[-1].epoch for curve in standing.curves.values()), default=1)
    for column, measure in enumerate(CURVES, 1):
        lines = []
        for (name, curve), colour in zip(standing.curves.items(), _COLOURS, strict=False):
            epochs = [point.epoch for point in curve]
            held = [point.validation[measure] for point in curve]
            seen = [point.training[measure] for point in curve]
            title = model_title(name)
            lines.append((t("{model}: validation", model=title), epochs, held, colour, "solid"))
            lines.append((t("{model}: training", model=title), epochs, seen, colour, "dot"))
        if baseline := standing.scores.get(BASELINE):
            title = t("{model}: validation", model=model_title(BASELINE))
            lines.append((title, [0, last], [baseline.validation[measure]] * 2, MUTED, "dash"))
        for title, x, y, colour, dash in lines:
            result.add_scatter(
                x=x,
                y=y,
                name=title,
                mode="lines+markers" if dash == "solid" or len(x) == 1 else "lines",
                line={"color": colour, "dash": dash},
                marker={"size": 5},
                legendgroup=title,
                showlegend=column == 1,
                hovertemplate="%{y:.3f}",
                row=1,
                col=column,
            )
    result.update_xaxes(title_text=t("Epoch"), title_standoff=4, automargin=True, zeroline=False)
    result.update_yaxes(automargin=True, zeroline=False)
    result.update_annotations(font_size=14)
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
    height = 270 + 20 * len(standing.curves)
    return result.update_layout(legend=legend, margin_t=30, height=height)


def confusion_matrix(counts: Ints, classes: list[str]) -> go.Figure:
    """Counts, shaded by their share of the true class."""
    places, names = list(range(len(classes))), [label(name) for name in classes]
    hover = [
        [f"{true} → {said}: {count}" for said, count in zip(names, row, strict=True)]
        for true, row in zip(names, counts, strict=True)
    ]
    result = figure(height=int(np.clip(130 + 32 * len(classes), 260, 900)))
    result.add_heatmap(
        z=counts / counts.sum(axis=1, keepdims=True),
        text=counts.tolist(),
        texttemplate="%{text}" if len(classes) <= _MOST_NUMBERED_CLASSES else None,
        hovertext=hover,
        hoverinfo="text",
        colorscale=[[0, "#f1f5fa"], [1, "#1f5c99"]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    short = [label(shortened(name, 18)) for name in classes]
    ticks = {"tickvals": places, "ticktext": short, "showgrid": False}
    result.update_xaxes(title_text=t("Predicted label"), **ticks)
    return result.update_yaxes(title_text=t("Your label"), autorange="reversed", **ticks)


def shaded_words(words: list[str], weights: list[float], strongest: float) -> str:
    """HTML in which each word is shaded by its weight, which also shows under the pointer."""
    spans = [
        f'<span title="{weight:.1%}" style="padding:2px 3px;border-radius:3px;'
        f'background:{translucent(WARM, round(0.75 * weight / strongest, 3))}">'
        f"{html.escape(word)}</span>"
        for word, weight in zip(words, weights, strict=True)
    ]
    return f'<p style="line-height:2;word-break:keep-all">{" ".join(spans)}</p>'
