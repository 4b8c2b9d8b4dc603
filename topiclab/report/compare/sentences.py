"""Trends and group comparisons, in tables and in words."""

import numpy as np
import pandas as pd

from topiclab.models.compare.comparison import SERIES, Comparison
from topiclab.models.compare.significance import LEVEL
from topiclab.models.topics.view import NamedTopics
from topiclab.report.prose import joined
from topiclab.translations import t, translatable

UNITS = {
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
    "no trend": translatable("No steady trend"),
    "no difference": translatable("No clear difference"),
}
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
    """A row for each topic: its test, and the period or group in which it is surest to be large."""
    shares, statistic = result.shares, result.statistic
    verdicts = np.where(statistic > 0, "rising", "falling") if result.periods else "differs"
    otherwise = "no trend" if result.periods else "no difference"
    highest = shares.low.argmax(axis=0)
    return pd.DataFrame(
        {
            "topic": named.numbers,
            "name": named.names,
            "verdict": np.where(result.q < LEVEL, verdicts, otherwise),
            statistic_name(result): statistic,
            "p": result.p,
            "q": result.q,
            "highest": [shares.labels[group] for group in highest],
            "share_there": shares.share[highest, np.arange(len(highest))],
        }
    )


def readable_verdicts(named: NamedTopics, result: Comparison) -> pd.DataFrame:
    """`verdict_table` for people: the shown topics, the clearest first."""
    table = verdict_table(named, result).iloc[ranked(named, result)]
    return pd.DataFrame(
        {
            t("Topic"): [named.labels[i] for i in table.index],
            t("Result"): [t(VERDICTS[verdict]) for verdict in table["verdict"]],
            _SYMBOLS[statistic_name(result)]: table[statistic_name(result)].round(2),
            "q": ["< 0.001" if q < 0.001 else f"{q:.3f}" for q in table["q"]],
            t("High point"): table["highest"],
            t("Share there"): table["share_there"].map("{:.1%}".format),
        }
    )


def statistic_name(result: Comparison) -> str:
    return "spearman_rho" if result.periods else "epsilon_squared"


def ranked(named: NamedTopics, result: Comparison) -> list[int]:
    """The shown topics: first those that pass the test, and the stronger effects before weaker."""
    return sorted(named.shown, key=lambda i: (result.q[i] >= LEVEL, -abs(result.statistic[i])))


def featured(named: NamedTopics, result: Comparison, n: int = 4) -> list[int]:
    """The topics to draw first: those that the headline names, then the largest movers."""
    passed = [i for i in ranked(named, result) if result.q[i] < LEVEL]
    leaders = [next((i for i in passed if result.statistic[i] * s > 0), None) for s in (1, -1)]
    moving = result.shares.low.max(axis=0) - result.shares.high.min(axis=0)
    rest = sorted(named.shown, key=lambda i: -moving[i])
    return sorted([i for i in dict.fromkeys([*leaders, *rest]) if i is not None][:n])


def headline(named: NamedTopics, result: Comparison) -> str:
    passed = [i for i in ranked(named, result) if result.q[i] < LEVEL]
    labels = result.shares.labels
    if len(labels) < 2:
        return t("Everything falls under {label}, so there is nothing to compare.", label=labels[0])
    if result.periods is None:
        if not passed:
            return t("No topic clearly differs by “{field}”.", field=result.field)
        return t(
            "{n} of {k} topics differ by “{field}”. Most of all “{name}”, which is high in"
            " “{group}”.",
            n=len(passed),
            k=len(named.shown),
            field=result.field,
            name=named.names[passed[0]],
            group=labels[result.shares.low[:, passed[0]].argmax()],
        )
    rising = [named.names[i] for i in passed if result.statistic[i] > 0]
    falling = [named.names[i] for i in passed if result.statistic[i] < 0]
    if not passed:
        return t("No topic rises or falls steadily over the whole time.")
    sentences = [t("Topics rising: {up}; falling: {down}.", up=len(rising), down=len(falling))]
    sentences += [t("The clearest rise is “{name}”.", name=name) for name in rising[:1]]
    sentences += [t("The clearest fall is “{name}”.", name=name) for name in falling[:1]]
    return joined(sentences)


def describe_test(result: Comparison) -> str:
    count = len(result.shares.labels)
    if result.periods is None:
        test = t(
            "The {count} values of “{field}” were compared by the Kruskal–Wallis test on"
            " documents' shares.",
            count=count,
            field=result.field,
        )
    elif count >= SERIES:
        test = t(
            "Trends were tested by Spearman's correlation between time and the shares of the"
            " {count} periods, with the sample size reduced for lag-one autocorrelation.",
            count=count,
        )
    else:
        test = t(
            "With only {count} periods, trends were tested by Spearman's correlation between"
            " documents' shares and their periods, which cannot tell a trend from one unusual"
            " period.",
            count=count,
        )
    return t(
        "{test} The p values of the {k} topics were corrected by the Benjamini–Hochberg method"
        " (q < 0.05).",
        test=test,
        k=len(result.q),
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
