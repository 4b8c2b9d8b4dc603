"""A whole study as one HTML page that opens offline."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from topiclab.models.compare.comparison import Comparison
from topiclab.report.choose_k.advice import explain_recommendation
from topiclab.report.choose_k.curves import sweep_figures
from topiclab.report.compare import evolution, outcome
from topiclab.report.compare import sentences as trends
from topiclab.report.compare.figures import group_figure, overview_figure, trend_figure
from topiclab.report.export import summary
from topiclab.report.export.findings import Findings
from topiclab.report.html import bundled, render
from topiclab.report.prose import joined
from topiclab.report.style import topic_colour
from topiclab.report.topics.figures import size_figure
from topiclab.report.topics.ldavis import ldavis_page
from topiclab.report.topics.outline import outline
from topiclab.report.topics.sentences import describe_topics
from topiclab.report.validate import sentences as validate
from topiclab.text.listing import listed
from topiclab.translations import t

Block = tuple[str, Any]
"""A kind that the template knows, and its content."""


def report_page(findings: Findings, methods: Sequence[str]) -> str:
    named = findings.named
    sections = {
        t("Summary"): _summary(findings),
        t("Topic map"): [("frame", ldavis_page(named)), _figures(size_figure(named))],
        t("Outcome"): _outcome(findings),
        t("Trends"): _comparison(findings, findings.trends) + _evolution(findings),
        t("Groups"): _comparison(findings, findings.groups),
        t("Word network"): _network(findings),
        t("Validation"): _validation(findings),
        t("Methods"): [("text", paragraph) for paragraph in methods],
        t("Appendix: the corpus"): _corpus(findings),
        t("Appendix: the number of topics"): _choice(findings),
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
    reading = findings.corpus.reading
    files = ", ".join(
        [file.name for file in reading.files[:10]] + ["…"] * (len(reading.files) > 10)
    )
    notes = [("note", str(note)) for note in reading.notes[:20]]
    return [("text", files), ("table", summary.corpus_table(findings)), *notes]


def _choice(findings: Findings) -> list[Block]:
    k = findings.named.fitted_k
    if (sweep := findings.sweep or findings.earlier_sweep) is None:
        return [("text", t("K = {k} was set directly, without a sweep of these settings.", k=k))]
    sentences = [*explain_recommendation(sweep), t("This report uses K = {k}.", k=k)]
    return [("text", joined(sentences)), _figures(*sweep_figures(sweep).values())]


def _summary(findings: Findings) -> list[Block]:
    named, rows = findings.named, []
    for line in outline(named):
        if set(line.topics).isdisjoint(named.shown):
            continue
        first, documents = line.topics[0], int(named.documents[line.topics].sum())
        quotes = [] if line.whole else summary.quotes(findings, first, 1)
        rows.append(
            {
                "label": f"{line.number}. {line.name}",
                "depth": line.depth,
                "colour": topic_colour(line.number - 1),
                "count": f"{documents:,} ({documents / len(named.main_topic):.0%})",
                "words": "" if line.whole else listed(named.top_words[first][:8]),
                "quotes": [(t("Row {row}", row=row), text) for row, text in quotes],
            }
        )
    held = summary.held_findings(findings)
    if not held and (findings.trends or findings.groups or findings.outcome):
        held = [t("No trend, difference or effect held up.")]
    heads = t("Topic"), t("Documents"), t("A typical document")
    notes = [("note", note) for note in findings.notes]
    return [*notes, ("list", held), ("topics", (heads, rows))]


def _validation(findings: Findings) -> list[Block]:
    if (validation := findings.validation) is None:
        return []
    return [
        ("text", validate.headline(validation)),
        ("table", validate.summary_table(validation)),
        ("table", validate.readable_topics(findings.named, validation)),
    ]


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


def _comparison(findings: Findings, result: Comparison | None) -> list[Block]:
    named = findings.named
    if result is None:
        return []
    if len(result.shares.labels) < 2:
        return [("text", trends.headline(named, result))]
    topics, periods = trends.featured(named, result), result.periods
    main = (
        trend_figure(named, result, periods, topics)
        if periods
        else group_figure(named, result, findings.pair)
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
