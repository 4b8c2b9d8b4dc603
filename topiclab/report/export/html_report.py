"""A whole study as one HTML page that opens offline."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from topiclab.models.compare.comparison import Comparison
from topiclab.models.topics.documents import typical_documents
from topiclab.models.topics.view import NamedTopics
from topiclab.report.choose_k.advice import explain_recommendation
from topiclab.report.choose_k.curves import sweep_figures
from topiclab.report.compare import evolution, outcome
from topiclab.report.compare import sentences as trends
from topiclab.report.compare.figures import group_figure, overview_figure, trend_figure
from topiclab.report.export.findings import Findings
from topiclab.report.html import bundled, render
from topiclab.report.prose import joined
from topiclab.report.topics.figures import colour, size_figure
from topiclab.report.topics.ldavis import ldavis_page
from topiclab.report.topics.sentences import describe_reliability, describe_topics
from topiclab.text.corpus import Corpus
from topiclab.text.listing import shortened
from topiclab.text.words.matrix import REASONS
from topiclab.translations import t

_QUOTED = 160  # characters

Block = tuple[str, Any]
"""A kind that the template knows, and its content."""


def report_page(findings: Findings, methods: Sequence[str]) -> str:
    named = findings.named
    sections = {
        t("Corpus"): _corpus(findings),
        t("Number of topics"): _choice(findings),
        t("Topics"): _topics(findings),
        t("Word network"): _network(findings),
        t("Trends"): _comparison(named, findings.trends) + _evolution(findings),
        t("Groups"): _comparison(named, findings.groups),
        t("Outcome"): _outcome(findings),
        t("Methods"): [("text", paragraph) for paragraph in methods],
    }
    return render(
        "report.html",
        title=findings.title,
        lead=describe_topics(named),
        sections={name: blocks for name, blocks in sections.items() if blocks},
        plotly=bundled("plotly", "package_data/plotly.min.js"),
    )


def _figures(*figures: go.Figure) -> Block:
    return "figures", [figure.to_json() for figure in figures]


def _corpus(findings: Findings) -> list[Block]:
    counts = {
        t("Documents read"): findings.corpus.documents,
        **{
            t(REASONS[reason]): len(rows)
            for reason, rows in findings.documents.set_aside.items()
            if reason != "no_text"
        },
        t("Documents with topics"): len(findings.named.topics.rows),
        t("Different words"): len(findings.matrix.words),
    }
    table = pd.DataFrame({"": list(counts), t("Count"): [f"{n:,}" for n in counts.values()]})
    reading = findings.corpus.reading
    files = ", ".join(
        [file.name for file in reading.files[:10]] + ["…"] * (len(reading.files) > 10)
    )
    notes = [("note", str(note)) for note in reading.notes[:20]]
    return [("text", files), ("table", table), *notes]


def _choice(findings: Findings) -> list[Block]:
    k = findings.named.fitted_k
    if findings.sweep is None:
        return [("text", t("K = {k} was set directly, without a sweep of these settings.", k=k))]
    sentences = [*explain_recommendation(findings.sweep), t("This report uses K = {k}.", k=k)]
    return [("text", joined(sentences)), _figures(*sweep_figures(findings.sweep).values())]


def _topics(findings: Findings) -> list[Block]:
    named, corpus = findings.named, findings.corpus
    topics, cards = named.topics, []
    for i in named.shown:
        rows = topics.rows[typical_documents(topics, findings.matrix, corpus.texts, i, 2)].tolist()
        steady = "" if topics.reliability is None else describe_reliability(topics.reliability[i])
        cards.append(
            {
                "label": named.labels[i],
                "colour": colour(named, i),
                "facts": f"{named.sizes[i]:.1%} · {steady}".removesuffix(" · "),
                "words": " · ".join(named.top_words[i]),
                "texts": [_quoted(corpus, row) for row in rows],
            }
        )
    notes = [("note", note) for note in findings.notes]
    return [*notes, _figures(size_figure(named)), ("frame", ldavis_page(named)), ("cards", cards)]


def _quoted(corpus: Corpus, position: int) -> tuple[str, str]:
    excerpt = shortened(corpus.texts[position], _QUOTED)
    return t("Row {row}", row=corpus.row_numbers[position]), excerpt


def _network(findings: Findings) -> list[Block]:
    if findings.network is None:
        return []
    from topiclab.report.network.graph import network_html
    from topiclab.report.network.sentences import community_table, headline, method_note

    return [
        ("text", headline(findings.network)),
        ("frame", network_html(findings.network)),
        ("table", community_table(findings.network)),
        ("note", method_note(findings.network)),
    ]


def _comparison(named: NamedTopics, result: Comparison | None) -> list[Block]:
    if result is None:
        return []
    if len(result.shares.labels) < 2:
        return [("text", trends.headline(named, result))]
    topics, periods = trends.featured(named, result), result.periods
    main = (
        trend_figure(named, result, periods, topics)
        if periods
        else group_figure(named, result, topics)
    )
    return [
        ("text", trends.headline(named, result)),
        _figures(main),
        ("note", trends.describe_intervals(result)),
        _figures(overview_figure(named, result)),
        ("table", trends.readable_verdicts(named, result)),
        ("note", trends.describe_test(result)),
    ]


def _outcome(findings: Findings) -> list[Block]:
    named, result = findings.named, findings.outcome
    if result is None:
        return []
    return [
        ("text", outcome.headline(named, result)),
        _figures(outcome.forest_figure(named, result), outcome.impact_figure(named, result)),
        ("table", outcome.readable_table(named, result)),
        ("note", outcome.describe_outcome(result)),
    ]


def _evolution(findings: Findings) -> list[Block]:
    if findings.evolution is None:
        return []
    return [
        ("text", evolution.headline(findings.evolution, findings.link)),
        *(("note", caution) for caution in evolution.cautions(findings.evolution)),
        _figures(evolution.sankey_figure(findings.named, findings.evolution, findings.link)),
        ("note", t(evolution.LEGEND)),
    ]
