"""Topics over time and between the values of a field."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.compare import significance
from topiclab.models.compare.periods import MOST_PERIODS, Periods, Timeline
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.compare.shares import Observations, Shares, group_shares
from topiclab.models.compare.significance import LEVEL
from topiclab.models.compare.units import Units, guess_unit, units_of
from topiclab.models.topics.result import Topics
from topiclab.text.corpus import Corpus
from topiclab.text.numbers import rating_categories
from topiclab.text.read.columns import find

SERIES = 8
"""From this many periods on, Spearman's correlation is that of the periods, not of the documents."""
MOST_GROUPS = 100
SIZEABLE = 10


@dataclass(frozen=True)
class Comparison:
    """statistic, p, q (K): the test of each topic; q allows for testing them all.

    left_out: modelled documents (or passages) that are in no group.
    periods: for a comparison over time. field: for one between a field's values.
    units: how many independent units were tested; None in format 1, whose tests were others.
    unit_column, unit_is_date: what joined rows into units, besides passages and near-copies.
    slopes (K): over time, the change in share from one period to the next.
    holds (K): the share of the model's resampled fits that show the same, if it has any.
    """

    shares: Shares
    statistic: Floats
    p: Floats
    q: Floats
    left_out: int
    periods: Periods | None = None
    field: str = ""
    units: int | None = None
    unit_column: str = ""
    unit_is_date: bool = False
    slopes: Floats | None = None
    holds: Floats | None = None

    @property
    def extremes(self) -> tuple[Ints, Ints]:
        """(K) where each topic's share is lowest, and highest. Tiny groups do not compete."""
        places = np.flatnonzero(self.shares.documents >= SIZEABLE)
        if self.periods or len(places) < 2:
            places = np.arange(len(self.shares.labels))
        share = self.shares.share[places]
        return places[share.argmin(axis=0)], places[share.argmax(axis=0)]

    @property
    def verdicts(self) -> list[str]:
        """For each topic: rising, falling, no trend; differs, no difference; or fragile."""
        found, otherwise = np.full(len(self.q), "differs"), "no difference"
        if self.periods:
            slopes = self.statistic if self.slopes is None else self.slopes
            found, otherwise = np.where(slopes > 0, "rising", "falling"), "no trend"
        if self.holds is not None:
            found = np.where(self.holds > 0.5, found, "fragile")
        return np.where(self.q < LEVEL, found, otherwise).tolist()


def over_time(
    topics: Topics, corpus: Corpus, settings: TrendSettings, copies: Ints | None = None
) -> Comparison:
    """copies (D): the documents' groups of near-copies."""
    timeline, sources = Timeline([corpus.dates[r] for r in topics.rows]), _sources(topics, corpus)
    periods = _periods(timeline, settings, sources)
    units = find_units(corpus, topics.rows, settings, copies)
    observed = Observations(periods.codes, units.codes, sources)
    shares = group_shares(topics.theta, observed, periods.labels)
    if len(periods.labels) >= SERIES:
        rho = significance.spearman(shares.share, periods.steps)
    else:
        rho = significance.spearman(observed.means(topics.theta), observed.codes)

    days = observed.means(timeline.days[:, None].astype(np.float64))[:, 0].round().astype(int)
    series = significance.Series.of(days, periods.steps[observed.codes])
    slopes, p = significance.trend(observed.means(topics.theta), series)

    def again(values: Floats) -> tuple[Floats, Floats]:
        other_slopes, other_p = significance.trend(values, series)
        return other_slopes * slopes, other_p

    result = _tested(topics, shares, rho, p, periods.codes, units, observed, again)
    return replace(result, periods=periods, slopes=slopes)


def between_groups(
    topics: Topics, corpus: Corpus, settings: TrendSettings, copies: Ints | None = None
) -> Comparison:
    """Of a field with more than `MOST_GROUPS` values, the commonest are compared."""
    field = check_field(corpus, settings.group_column or "")
    labels, groups = _commonest(*rating_categories(corpus.fields[field].iloc[topics.rows]))
    if not labels:
        raise TopicLabError("The field “{field}” is empty. Choose another one.", field=field)
    units = find_units(corpus, topics.rows, settings, copies, groups)
    observed = Observations(groups, units.codes, _sources(topics, corpus))
    shares = group_shares(topics.theta, observed, labels)
    between, p = significance.kruskal_wallis(observed.means(topics.theta), observed.codes)
    again = partial(significance.contrast, codes=observed.codes, pattern=shares.share)
    return replace(_tested(topics, shares, between, p, groups, units, observed, again), field=field)


def find_units(
    corpus: Corpus,
    rows: Ints,
    settings: TrendSettings,
    copies: Ints | None,
    groups: Ints | None = None,
) -> Units:
    """By the column that the settings name, or else by the guessed one."""
    copies = np.arange(len(rows)) if copies is None else copies
    if settings.unit_column == "":
        return units_of(corpus, rows, copies, "", None)
    named = settings.unit_column
    column = check_field(corpus, named) if named else guess_unit(corpus)
    return units_of(corpus, rows, copies, column, groups)


def _periods(timeline: Timeline, settings: TrendSettings, sources: Ints | None) -> Periods:
    if settings.breaks:
        periods = timeline.between(settings.breaks)
    else:
        periods = timeline.by(settings.period) if settings.period else timeline.suited(sources)
    if not periods.labels:
        raise TopicLabError("The dates are too vague for these periods. Choose longer periods.")
    if len(periods.labels) > MOST_PERIODS:
        raise TopicLabError(
            "{count} periods is over the limit of {most}. Choose longer periods.",
            count=len(periods.labels),
            most=MOST_PERIODS,
        )
    return periods


def _commonest(labels: list[str], codes: Ints) -> tuple[list[str], Ints]:
    sizes = np.bincount(codes[codes >= 0], minlength=len(labels))
    kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_GROUPS])
    return [labels[code] for code in kept], pd.Index(kept).get_indexer(codes)


def _tested(
    topics: Topics,
    shares: Shares,
    statistic: Floats,
    p: Floats,
    groups: Ints,
    units: Units,
    observed: Observations,
    again: Callable[[Floats], tuple[Floats, Floats]],
) -> Comparison:
    """`again` tests other values (U x K): whether they go the same way (above 0), and their p."""
    from scipy.stats import false_discovery_control

    holds = None
    if topics.resampled is not None:
        held = []
        for main_topic in topics.resampled:
            same_way, other_p = again(observed.means(main_topic[:, None] == np.arange(topics.k)))
            held.append((same_way > 0) & (other_p < LEVEL))
        holds = np.mean(held, axis=0)
    return Comparison(
        shares,
        statistic,
        p,
        false_discovery_control(p),
        left_out=int(np.count_nonzero(groups < 0)),
        units=len(np.unique(units.codes[groups >= 0])),
        unit_column=units.column,
        unit_is_date=units.by_date,
        holds=holds,
    )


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
