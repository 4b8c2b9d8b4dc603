"""Topics over time and between the values of a field."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.compare import significance
from topiclab.models.compare.periods import MOST_PERIODS, Dates, Periods
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.compare.shares import Sample, Shares, group_shares
from topiclab.models.topics.result import Topics
from topiclab.text.corpus import Corpus
from topiclab.text.read.columns import find

SERIES = 8
"""From this many periods on, the periods are what is tested, and not the documents."""
MOST_GROUPS = 100


@dataclass(frozen=True)
class Comparison:
    """statistic, p, q (K): the test of each topic; q allows for testing them all.

    left_out: modelled documents (or passages) that are in no group.
    periods: for a comparison over time. field: for one between a field's values.
    """

    shares: Shares
    statistic: Floats
    p: Floats
    q: Floats
    left_out: int
    periods: Periods | None = None
    field: str = ""


def over_time(topics: Topics, corpus: Corpus, settings: TrendSettings) -> Comparison:
    dates, sources = Dates([corpus.dates[row] for row in topics.rows]), _sources(topics, corpus)
    if settings.breaks:
        periods = dates.between(settings.breaks)
    else:
        periods = dates.by(settings.period) if settings.period else dates.suited(sources)
    if not periods.labels:
        raise TopicLabError("The dates are too vague for these periods. Choose longer periods.")
    if len(periods.labels) > MOST_PERIODS:
        raise TopicLabError(
            "{count} periods is over the limit of {most}. Choose longer periods.",
            count=len(periods.labels),
            most=MOST_PERIODS,
        )
    sample = Sample(topics.theta, periods.codes, sources)
    shares = group_shares(sample, periods.labels)
    if len(periods.labels) >= SERIES:
        tests = [significance.series_trend(series) for series in shares.share.T]
    else:
        tests = [significance.spearman(values, sample.codes) for values in sample]
    left_out = int(np.count_nonzero(periods.codes < 0))
    return Comparison(shares, *significance.corrected(tests), left_out, periods)


def between_groups(topics: Topics, corpus: Corpus, column: str) -> Comparison:
    """Of a field with more than `MOST_GROUPS` values, the commonest are compared."""
    field = check_field(corpus, column)
    values = corpus.fields[field].iloc[topics.rows].str.strip()
    labels = values[values != ""].value_counts(sort=False).nlargest(MOST_GROUPS).index
    if labels.empty:
        raise TopicLabError("The field “{field}” is empty. Choose another one.", field=field)
    numbers = pd.to_numeric(labels, errors="coerce")
    labels = labels if numbers.hasnans else labels[numbers.argsort()]
    codes = labels.get_indexer(values)
    sample = Sample(topics.theta, codes, _sources(topics, corpus))
    tests = [significance.kruskal_wallis(shares, sample.codes) for shares in sample]
    shares, left_out = group_shares(sample, labels.tolist()), int(np.count_nonzero(codes < 0))
    return Comparison(shares, *significance.corrected(tests), left_out, field=field)


def check_field(corpus: Corpus, column: str) -> str:
    """The field's own spelling of `column`."""
    if field := find(column, tuple(corpus.fields)):
        return field
    raise TopicLabError(
        "There is no field “{field}” to compare by. Besides the text and the date, the columns"
        " are: {fields}.",
        field=column,
        fields=", ".join(corpus.fields.columns[:30]) or "—",
    )


def grouping_fields(corpus: Corpus) -> list[str]:
    """The fields whose values repeat, so that they make groups; the fewest values first."""
    some = corpus.fields.iloc[:: max(1, len(corpus) // 20_000)]
    distinct = (
        some.drop(columns=[corpus.reading.date_column], errors="ignore")
        .nunique()
        .sort_values(kind="stable")
    )
    return [str(name) for name, count in distinct.items() if 2 <= count <= len(some) / 2]


def _sources(topics: Topics, corpus: Corpus) -> Ints | None:
    return np.asarray(corpus.origins)[topics.rows] if corpus.origins else None
