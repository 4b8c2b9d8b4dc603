"""Trends and group comparisons, in tables and in words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from topiclab.models.compare.comparison import SERIES, Comparison
from topiclab.models.compare.significance import LEVEL
from topiclab.models.topics.view import NamedTopics
from topiclab.report.prose import joined
from topiclab.text.listing import listed
from topiclab.translations import t, translatable

PERIOD_LENGTHS = {
    "day": translatable("By day"),
    "week": translatable("By week"),
    "month": translatable("By month"),
    "quarter": translatable("By quarter"),
    "year": translatable("By year"),
    "decade": translatable("By decade"),
}
VERDICTS = {
    "rising": translatable("Rising"),
    "falling": translatable("Falling"),
    "differs": translatable("Differs"),
    "fragile": translatable("Fragile"),
    "no trend": translatable("No steady trend"),
    "no difference": translatable("No clear difference"),
}
_FINDINGS = ("rising", "falling", "differs")
_SYMBOLS = {"spearman_rho": "ρ", "epsilon_squared": "ε²"}


def share_table(
    named: NamedTopics, result: Comparison, topics: list[int] | None = None
) -> pd.DataFrame:
    """A row for each period (or group) and topic. A period without documents has no rows."""
    shares, topics = result.shares, topics or list(range(named.topics.k))
    return pd.DataFrame(
        {
            "period" if result.periods else "group": [g for g in shares.labels for _ in topics],
            "topic": [named.numbers[i] for i in topics] * len(shares.labels),
            **{n: getattr(shares, n)[:, topics].ravel().round(6) for n in ("share", "low", "high")},
            "documents": np.repeat(shares.documents, len(topics)),
            "name": [named.names[i] for i in topics] * len(shares.labels),
        }
    )


def verdict_table(named: NamedTopics, result: Comparison) -> pd.DataFrame:
    """A row for each topic: its test, and the period or group in which its share is highest."""
    shares, highest = result.shares, result.extremes[1]
    return pd.DataFrame(
        {
            "topic": named.numbers,
            "name": named.names,
            "verdict": result.verdicts,
            statistic_name(result): result.statistic,
            "p": result.p,
            "q": result.q,
            "highest": [shares.labels[group] for group in highest],
            "share_there": shares.share[highest, np.arange(len(highest))],
            "holds": np.nan if result.holds is None else result.holds,
        }
    )


def readable_verdicts(named: NamedTopics, result: Comparison) -> pd.DataFrame:
    """`verdict_table` for people: the shown topics, the clearest first."""
    table = verdict_table(named, result).iloc[ranked(named, result)]
    columns = {
        t("Topic"): [named.labels[i] for i in table.index],
        t("Result"): [t(VERDICTS[verdict]) for verdict in table["verdict"]],
        _SYMBOLS[statistic_name(result)]: table[statistic_name(result)].round(2),
        "q": ["< 0.001" if q < 0.001 else f"{q:.3f}" for q in table["q"]],
        t("High point"): table["highest"],
        t("Share there"): table["share_there"].map("{:.1%}".format),
    }
    if result.holds is not None:
        columns[t("Holds in refits")] = table["holds"].map("{:.0%}".format)
    return pd.DataFrame(columns)


def statistic_name(result: Comparison) -> str:
    return "spearman_rho" if result.periods else "epsilon_squared"


def ranked(named: NamedTopics, result: Comparison) -> list[int]:
    """The shown topics: findings, fragile ones, and the rest; stronger effects before weaker."""
    verdicts = result.verdicts
    return sorted(
        named.shown,
        key=lambda i: (
            verdicts[i] not in _FINDINGS,
            result.q[i] >= LEVEL,
            -abs(result.statistic[i]),
        ),
    )


def with_verdict(named: NamedTopics, result: Comparison, verdict: str) -> list[int]:
    verdicts = result.verdicts
    return [i for i in ranked(named, result) if verdicts[i] == verdict]


def featured(named: NamedTopics, result: Comparison, n: int = 4) -> list[int]:
    """The topics to draw: the user's, or those that the headline names and the largest movers."""
    if own := [i for i in named.shown if set(named.members[i]) & set(named.edits.over_time)]:
        return own
    leaders = [i for verdict in _FINDINGS for i in with_verdict(named, result, verdict)[:1]]
    moving = result.shares.low.max(axis=0) - result.shares.high.min(axis=0)
    rest = sorted(named.shown, key=lambda i: (result.p[i] >= LEVEL, -moving[i]))
    return sorted(list(dict.fromkeys([*leaders, *rest]))[:n])


def compared_pair(result: Comparison, chosen: Sequence[str] = ()) -> tuple[int, int]:
    """Two groups: those chosen, as far as they exist, and otherwise the largest."""
    labels = result.shares.labels
    largest = np.argsort(-result.shares.documents, kind="stable").tolist()
    first, second, *_ = dict.fromkeys([*(labels.index(g) for g in chosen if g in labels), *largest])
    return first, second


def by_gap(result: Comparison, pair: tuple[int, int], topics: list[int]) -> list[int]:
    gaps = np.subtract(*result.shares.share[list(pair)])
    return sorted(topics, key=lambda i: -gaps[i])


def headline(named: NamedTopics, result: Comparison) -> str:
    if len(labels := result.shares.labels) < 2:
        return t("Everything falls under {label}, so there is nothing to compare.", label=labels[0])
    sentences = _trends(named, result) if result.periods else _differences(named, result)
    if fragile := with_verdict(named, result, "fragile"):
        sentences.append(
            t(
                "Fragile, since most refits divide these documents differently and do not show it: {topics}.",
                topics=listed([f"“{named.labels[i]}”" for i in fragile], 5),
            )
        )
    return joined(sentences)


def _trends(named: NamedTopics, result: Comparison) -> list[str]:
    rising, falling = (with_verdict(named, result, way) for way in ("rising", "falling"))
    if not rising + falling:
        return [t("No topic rises or falls steadily over the whole time.")]
    return [
        t("Topics rising: {up}; falling: {down}.", up=len(rising), down=len(falling)),
        *(t("The clearest rise is “{name}”.", name=named.names[i]) for i in rising[:1]),
        *(t("The clearest fall is “{name}”.", name=named.names[i]) for i in falling[:1]),
    ]


def _differences(named: NamedTopics, result: Comparison) -> list[str]:
    if not (differing := with_verdict(named, result, "differs")):
        return [t("No topic clearly differs by “{field}”.", field=result.field)]
    said = [
        t(
            "{n} of {k} topics differ by “{field}”. Most of all “{name}”, which is highest in"
            " “{group}”.",
            n=len(differing),
            k=len(named.shown),
            field=result.field,
            name=named.names[differing[0]],
            group=result.shares.labels[result.extremes[1][differing[0]]],
        )
    ]
    if (groups := len(result.shares.labels)) > 2:
        said.append(t("That is among all {n} groups; any two of them may be alike.", n=groups))
    return said


def describe_units(result: Comparison) -> str:
    if result.units is None:
        return t("Each document counted as independent of the others.")
    if result.unit_column:
        return t(
            "Rows with the same “{column}” counted as one, which left {n:,} independent units.",
            column=result.unit_column,
            n=result.units,
        )
    if result.unit_is_date:
        return t(
            "Each date lies within one group, so the rows of a date counted as one, which left"
            " {n:,} independent units.",
            n=result.units,
        )
    return t(
        "Near-copies, and passages of one document, counted as one, which left {n:,} independent"
        " units.",
        n=result.units,
    )


def describe_test(result: Comparison) -> str:
    return joined(testing_sentences(result))


def testing_sentences(result: Comparison) -> list[str]:
    sentences = [
        _test(result),
        describe_units(result),
        t(
            "The p values of the {k} topics were corrected by the Benjamini–Hochberg method"
            " (q < 0.05).",
            k=int(np.isfinite(result.q).sum()),
        ),
    ]
    if result.holds is not None:
        sentences.append(
            t(
                "A result was called fragile unless it also held (the same direction, p < 0.05) in"
                " most of the model's resampled fits."
            )
        )
    return sentences


def _test(result: Comparison) -> str:
    count = len(result.shares.labels)
    if result.periods is None:
        return t(
            "The {count} values of “{field}” were compared by the Kruskal–Wallis test on"
            " documents' shares.",
            count=count,
            field=result.field,
        )
    if result.units is not None:
        return t(
            "Trends over the {count} periods were tested by generalised least squares, allowing for"
            " sampling error and, where there were more than two dates, for autocorrelated drift of"
            " unknown size and memory.",
            count=count,
        )
    if count >= SERIES:
        return t(
            "Trends were tested by Spearman's correlation between time and the shares of the"
            " {count} periods, with the sample size reduced for lag-one autocorrelation.",
            count=count,
        )
    return t(
        "With only {count} periods, trends were tested by Spearman's correlation between"
        " documents' shares and their periods, which cannot tell a trend from one unusual"
        " period.",
        count=count,
    )


def describe_intervals(result: Comparison) -> str:
    text = t(
        "A share is the mean over documents. Its 95% interval covers chance in which documents"
        " were written or collected; it leaves out the uncertainty of the topics themselves, and"
        " any bias in the collection."
    )
    if not result.left_out:
        return text
    if result.periods:
        left = t("Left out for a missing or vague date: {n:,}.", n=result.left_out)
    else:
        left = t(
            "Left out for an empty value, or one not among the 100 commonest: {n:,}.",
            n=result.left_out,
        )
    return joined([text, left])
