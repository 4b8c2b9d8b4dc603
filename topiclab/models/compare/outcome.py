"""Which topics go with a rating, a number or a two-valued field."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.compare.comparison import check_field, find_units
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.compare.significance import LEVEL
from topiclab.models.topics.result import Topics
from topiclab.text.categories import categories
from topiclab.text.corpus import Corpus
from topiclab.text.listing import listed
from topiclab.text.numbers import numbers_in

MOST_LEVELS = 100
_LOW = re.compile(r"^(neg|no\b|not\b|n$|false|bad|low|un|dis)|[差负否不低无]|消极", re.I)


@dataclass(frozen=True)
class Outcome:
    """Arrays have a value for each topic.

    counted: of a two-valued field, the value that is 1; otherwise "".
    average: the outcome's mean over the `documents` that have it and every control.
    share: the topic's mean share. main, mean: its documents, and their mean outcome.
    effect: the outcome of a document wholly about the topic, less that of the average document.
    low, high, p, q: the effect's 95% interval and test. holds: as in `Comparison`.
    unread, unread_values: how many rows have an outcome that is no number, and the commonest such.
    """

    field: str
    counted: str
    controls: list[str]
    average: float
    documents: int
    units: int
    share: Floats
    main: Ints
    mean: Floats
    effect: Floats
    low: Floats
    high: Floats
    p: Floats
    q: Floats
    holds: Floats | None
    unread: int = 0
    unread_values: tuple[str, ...] = ()

    @property
    def verdicts(self) -> list[str]:
        found = np.where(self.effect > 0, "higher", "lower")
        if self.holds is not None:
            found = np.where(self.holds > 0.5, found, "fragile")
        return np.where(self.q < LEVEL, found, "no effect").tolist()


def as_numbers(column: pd.Series) -> tuple[Floats, str] | None:
    """Each row's number or NaN, and the value that counts as 1; None if it holds no numbers."""
    if (found := numbers_in(column)).mostly:
        return found.values, ""
    names, codes = found.names, found.codes
    if len(names) != 2:
        return None
    high = 0 if _LOW.search(names[1]) and not _LOW.search(names[0]) else 1
    return np.where(codes < 0, np.nan, codes == high), names[high]


def outcome_fields(corpus: Corpus) -> list[str]:
    """The fields that could be an outcome; those with the fewest values first."""
    some = corpus.fields.drop(columns=[corpus.reading.date_column], errors="ignore")
    some = some.iloc[:: max(1, len(corpus) // 5000)]
    return [
        str(name)
        for name in some.nunique().sort_values(kind="stable").index
        if as_numbers(some[name])
    ]


def outcome_values(corpus: Corpus, column: str) -> tuple[Floats, str]:
    """As `as_numbers`, or an error that says why not."""
    values = corpus.fields[check_field(corpus, column)]
    _check_scale(values, column)
    if (found := as_numbers(values)) is None:
        raise TopicLabError(
            "An outcome needs numbers that vary, or exactly two values, and “{field}” has: {values}."
            " Recode it as numbers, or compare it as groups.",
            field=column,
            values=listed(categories(values)[0], 8) or "—",
        )
    return found


def _check_scale(column: pd.Series, name: str) -> None:
    if (found := numbers_in(column)).mostly and found.scales:
        raise TopicLabError(
            "“{field}” mixes scales, as in “{one}” and “{other}”. Put all its values on one scale.",
            field=name,
            one=found.scales[0],
            other=found.scales[1],
        )


def on_outcome(
    topics: Topics, corpus: Corpus, settings: TrendSettings, copies: Ints | None = None
) -> Outcome:
    """Least squares on all the topics' shares and the controls, with errors clustered by unit."""
    from scipy.stats import false_discovery_control
    from scipy.stats import t as student

    field = check_field(corpus, settings.outcome_column or "")
    everyone, counted = outcome_values(corpus, field)
    names = [
        name for name in (check_field(corpus, each) for each in settings.controls) if name != field
    ]
    columns = [everyone[:, None], *(_control(corpus.fields[name], name) for name in names)]
    table = np.hstack(columns)[topics.rows]
    known = ~np.isnan(table).any(axis=1)
    values, controls, theta = table[known, 0], table[known, 1:], topics.theta[known]
    units = find_units(corpus, topics.rows, settings, copies).codes[known]
    count = len(np.unique(units))
    if count < 3 or len(values) < 2 * (topics.k + controls.shape[1]) or not np.ptp(values):
        raise TopicLabError(
            "Too little is known of “{field}”: {n} documents in {units} independent units have it"
            " and every control. Use fewer topics or controls, or add documents.",
            field=field,
            n=len(values),
            units=count,
        )

    effect, variance = _effects(theta, controls, values, units)
    main_topic, holds = theta.argmax(axis=1), None
    if topics.resampled is not None:
        refits = _refitted(topics.resampled[:, known], main_topic, effect, controls, values)
        variance = variance + np.ma.masked_invalid(refits).var(axis=0).filled(0)
        holds = np.mean(np.sign(refits) == np.sign(effect), axis=0)
    error, main = np.sqrt(variance + 1e-24), np.bincount(main_topic, minlength=topics.k)
    reach, p = (
        student.ppf(1 - LEVEL / 2, count - 1) * error,
        2 * student.sf(abs(effect) / error, count - 1),
    )
    typed = numbers_in(corpus.fields[field].iloc[topics.rows])
    unread = Counter([] if counted else (typed.names[code] for code in typed.unread))
    return Outcome(
        field,
        counted,
        names,
        average=float(values.mean()),
        documents=len(values),
        units=count,
        share=theta.mean(axis=0, dtype=np.float64),
        main=main,
        mean=np.bincount(main_topic, values, topics.k) / np.where(main, main, np.nan),
        effect=effect,
        low=effect - reach,
        high=effect + reach,
        p=p,
        q=false_discovery_control(p),
        holds=holds,
        unread=unread.total(),
        unread_values=tuple(value for value, _ in unread.most_common(3)),
    )


def _control(column: pd.Series, name: str) -> Floats:
    """(rows x C) a number as it is, or an indicator for each category but the first."""
    _check_scale(column, name)
    if numbers := as_numbers(column):
        return numbers[0][:, None]
    labels, codes = categories(column)
    if len(labels) > MOST_LEVELS:
        raise TopicLabError(
            "The control “{field}” has {count:,} different values, and the limit is {most}.",
            field=name,
            count=len(labels),
            most=MOST_LEVELS,
        )
    return np.where(codes[:, None] < 0, np.nan, codes[:, None] == np.arange(1, len(labels)))


def _design(shares: Floats, controls: Floats) -> tuple[Floats, Floats]:
    """The regressors, and (K x their number) each topic's contrast with the average document."""
    k, average = shares.shape[1], shares.mean(axis=0, dtype=np.float64)
    contrasts = np.hstack([np.eye(k) - average, np.zeros((k, controls.shape[1]))])
    return np.hstack([shares, controls - controls.mean(axis=0)]), contrasts


def _effects(
    shares: Floats, controls: Floats, values: Floats, units: Ints
) -> tuple[Floats, Floats]:
    """Each topic's effect and its variance. Shares add up to 1, and so stand for the constant."""
    from statsmodels.regression.linear_model import OLS

    design, contrasts = _design(shares, controls)
    fit = OLS(values, design).fit(cov_type="cluster", cov_kwds={"groups": pd.factorize(units)[0]})
    return contrasts @ fit.params, np.diag(contrasts @ fit.cov_params() @ contrasts.T).clip(0)


def _refitted(
    resampled: Ints, main_topic: Ints, effect: Floats, controls: Floats, values: Floats
) -> Floats:
    """(R x K) the effects in the resampled fits; NaN for a topic that a fit lacks.

    Only their main topics are known, which blunt every effect. They are therefore scaled by what
    using main topics does to the model's own effects.
    """

    def blunted(assigned: Ints) -> Floats:
        members = (assigned[:, None] == np.arange(len(effect))).astype(np.float32)
        design, contrasts = _design(members, controls)
        weights = np.linalg.lstsq(design.T @ design, design.T @ values)[0]
        return np.where(members.any(axis=0), contrasts @ weights, np.nan)

    own = np.nan_to_num(blunted(main_topic))
    scale = np.clip(effect @ own / (own @ own + 1e-24), 1, 3)
    return np.array([scale * blunted(assigned) for assigned in resampled])
