"""What goes with an outcome: a sentence, a table, two figures, and a topic's praise and complaints."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from topiclab.models.compare.outcome import Outcome, outcome_values
from topiclab.models.topics.view import NamedTopics
from topiclab.report.prose import joined
from topiclab.report.style import MUTED, figure, label
from topiclab.report.topics.figures import colour
from topiclab.text.corpus import Corpus
from topiclab.text.listing import listed, shortened
from topiclab.text.words.matrix import TermMatrix
from topiclab.translations import t, translatable

VERDICTS = {
    "higher": translatable("Higher"),
    "lower": translatable("Lower"),
    "fragile": translatable("Fragile"),
    "no effect": translatable("No clear effect"),
}
WORDS, QUOTES = 8, 3


def outcome_table(named: NamedTopics, result: Outcome) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "topic": named.numbers,
            "name": named.names,
            **{name: getattr(result, name) for name in ("effect", "low", "high", "p", "q")},
            "verdict": result.verdicts,
            "holds": np.nan if result.holds is None else result.holds,
            "mean": result.mean,
            "documents": result.main,
            "share": result.share,
        }
    )


def readable_table(named: NamedTopics, result: Outcome) -> pd.DataFrame:
    table, number = outcome_table(named, result).iloc[_ranked(named, result)], _format(result)
    scale, signed = (100, "+.0f") if result.counted else (1, "+,.2f")
    intervals = zip(scale * table["low"], scale * table["high"], strict=True)
    return pd.DataFrame(
        {
            t("Topic"): [named.labels[i] for i in table.index],
            t("Documents"): table["documents"],
            t("Their mean"): [f"{mean:{number}}" if mean == mean else "" for mean in table["mean"]],
            t("Effect, in points") if result.counted else t("Effect"): [
                f"{effect:{signed}}" for effect in scale * table["effect"]
            ],
            t("95% interval"): [f"{low:{signed}}, {high:{signed}}" for low, high in intervals],
            t("Result"): [t(VERDICTS[verdict]) for verdict in table["verdict"]],
        }
    )


def headline(named: NamedTopics, result: Outcome) -> str:
    verdicts, ranked, number = result.verdicts, _ranked(named, result), _format(result)
    said = [
        t(
            "The mean of {outcome} is {mean}.",
            outcome=_name(result),
            mean=f"{result.average:{number}}",
        )
    ]

    def about(topic: int) -> dict[str, str]:
        return {"name": named.names[topic], "mean": f"{result.mean[topic]:{number}}"}

    for i in [i for i in ranked if verdicts[i] == "higher"][:1]:
        said.append(
            t(
                "“{name}” goes most strongly with high values; its documents average {mean}.",
                **about(i),
            )
        )
    for i in [i for i in ranked if verdicts[i] == "lower"][-1:]:
        said.append(
            t(
                "“{name}” goes most strongly with low values; its documents average {mean}.",
                **about(i),
            )
        )
    return joined(said if len(said) > 1 else [*said, t("No topic clearly goes with it.")])


def describe_outcome(result: Outcome) -> str:
    said = [
        t(
            "We regressed {outcome} on the topics' shares in {documents:,} documents by least squares."
            " A topic's effect is the outcome of a document wholly about it, less that of the average"
            " document; it is an association, not a cause. Errors were clustered on {units:,}"
            " independent units.",
            outcome=_name(result),
            documents=result.documents,
            units=result.units,
        )
    ]
    if result.unread:
        said.append(
            t(
                "We left out {n:,} rows whose outcome is no number, such as {values}.",
                n=result.unread,
                values=listed([f"“{shortened(value, 20)}”" for value in result.unread_values]),
            )
        )
    if result.controls:
        said.append(t("The controls were: {fields}.", fields=listed(result.controls)))
    if result.holds is not None:
        said.append(
            t("The intervals also include the effects' variance across the resampled fits.")
        )
    return joined(said)


def forest_figure(named: NamedTopics, result: Outcome) -> go.Figure:
    topics = _ranked(named, result)
    effect = result.effect[topics]
    drawn = figure(
        t("What goes with {outcome}", outcome=label(_name(result))), 130 + 26 * len(topics)
    )
    drawn.add_scatter(
        x=effect.tolist(),
        y=[label(named.labels[i]) for i in topics],
        error_x={"array": (result.high[topics] - effect).tolist(), "width": 0, "color": MUTED},
        mode="markers",
        marker={"color": [colour(named, i) for i in topics], "size": 9},
        hovertemplate=f"%{{y}}: %{{x:+{_format(result)}}}<extra></extra>",
    )
    drawn.add_vline(0, line={"color": MUTED, "dash": "dot", "width": 1})
    rows = {"type": "category", "autorange": "reversed", "dtick": 1, "ticksuffix": " "}
    return drawn.update_layout(xaxis=_effect_axis(result), yaxis=rows)


def impact_figure(named: NamedTopics, result: Outcome) -> go.Figure:
    topics = named.shown
    drawn = figure(t("Frequency against impact"), max(360, 130 + 26 * min(len(topics), 16)))
    drawn.add_scatter(
        x=result.share[topics].tolist(),
        y=result.effect[topics].tolist(),
        text=[str(named.numbers[i]) for i in topics],
        hovertext=[label(named.labels[i]) for i in topics],
        hoverinfo="text",
        mode="markers+text",
        textposition="top center",
        marker={"color": [colour(named, i) for i in topics], "size": 11},
    )
    drawn.add_hline(0, line={"color": MUTED, "dash": "dot", "width": 1})
    shares = {
        "tickformat": ".0%",
        "rangemode": "tozero",
        "title": {"text": t("Mean share of a document")},
    }
    return drawn.update_layout(xaxis=shares, yaxis=_effect_axis(result))


@dataclass(frozen=True)
class Side:
    """A topic's documents above the outcome's mean, or below it."""

    documents: int
    words: list[str]
    quotes: list[str]


def sides(
    named: NamedTopics, result: Outcome, corpus: Corpus, matrix: TermMatrix, topic: int
) -> tuple[Side, Side]:
    """Above and below. Words are ranked by the z of the difference in how many documents use them."""
    own = np.isin(matrix.rows, named.topics.rows[named.main_topic == topic])
    rows, present = matrix.rows[own], matrix.counts[own].sign()
    values = outcome_values(corpus, result.field)[0][rows]
    halves = values > result.average, values <= result.average
    used = [present[half].sum(axis=0) for half in halves]
    sizes = [max(int(half.sum()), 1) for half in halves]
    pooled = (used[0] + used[1] + 1) / (sum(sizes) + 2)
    z = (used[0] / sizes[0] - used[1] / sizes[1]) / np.sqrt(
        pooled * (1 - pooled) * (1 / sizes[0] + 1 / sizes[1])
    )

    def side(half: np.ndarray, marked: np.ndarray) -> Side:
        columns = [
            column for column in np.argsort(-marked, kind="stable")[:WORDS] if marked[column] > 2
        ]
        richness = present[half][:, columns].sum(axis=1) / np.sqrt(present[half].sum(axis=1))
        best = rows[half][np.argsort(-richness, kind="stable")[: 5 * QUOTES]]
        quotes = list(dict.fromkeys(shortened(corpus.texts[row], 160) for row in best))
        return Side(int(half.sum()), [matrix.words[column] for column in columns], quotes[:QUOTES])

    return side(halves[0], z), side(halves[1], -z)


def _ranked(named: NamedTopics, result: Outcome) -> list[int]:
    return sorted(named.shown, key=lambda i: -result.effect[i])


def _name(result: Outcome) -> str:
    return f"“{result.field} = {result.counted}”" if result.counted else f"“{result.field}”"


def _format(result: Outcome) -> str:
    return ".0%" if result.counted else ",.2f"


def _effect_axis(result: Outcome) -> dict[str, object]:
    return {
        "title": {"text": t("Difference from the average document")},
        "tickformat": ".0%" if result.counted else "",
    }
