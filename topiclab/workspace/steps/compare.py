"""A study's topics over time and between groups, and their evolution."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from topiclab.models.compare.comparison import Comparison, between_groups, find_units, over_time
from topiclab.models.compare.evolution import Evolution, evolve
from topiclab.models.compare.outcome import Outcome, on_outcome
from topiclab.models.compare.periods import Timeline
from topiclab.models.topics.edits import OTHER, edits_for
from topiclab.progress import Progress
from topiclab.workspace.edits import named_topics
from topiclab.workspace.steps.fields import with_added
from topiclab.workspace.steps.methods import method
from topiclab.workspace.steps.text import COPIES, CORPUS, MATRIX, arranged, copies_among
from topiclab.workspace.steps.topics import TOPICS, chosen_k
from topiclab.workspace.study import Step, Study

T = TypeVar("T", Comparison, Outcome)


def has_dates(study: Study) -> bool:
    dates = study.get(CORPUS).dates
    return any(dates) and any(dates[row] for row in study.get(MATRIX).rows)


def _shares_inputs(study: Study) -> object:
    if (topics := study.cached(TOPICS)) is None:
        return study.key(TOPICS), None
    edits = edits_for(topics, study.settings.edits)
    newer = [edits.splits, edits.moved] if edits.splits or edits.moved else []
    return study.key(TOPICS), edits.groups(topics.k), *newer


def _added(study: Study) -> list[str]:
    return [study.settings.added] if study.settings.added else []


def _unit(study: Study) -> list[str]:
    """A guessed unit is no part of a key, as format 1 had none."""
    column = study.settings.trends.unit_column
    return [] if column is None else [column]


def _compared(study: Study, compare: Callable[..., T]) -> T:
    """The group “Other” is no topic, and so is not among the tests that q allows for."""
    from scipy.stats import false_discovery_control

    named = named_topics(study)
    copies = copies_among(study, named.topics.rows)
    result = compare(named.topics, with_added(study), study.settings.trends, copies)
    if named.numbers[-1] != OTHER:
        return result
    return replace(result, q=np.append(false_discovery_control(result.p[:-1]), np.nan))


def _stage_topics(study: Study) -> int:
    k = chosen_k(study) or 10
    return study.settings.trends.stage_topics or (k if study.settings.revision > 1 else min(k, 10))


def _evolve(study: Study, progress: Progress) -> Evolution:
    settings, matrix, corpus = (
        study.settings.trends,
        arranged(study, progress, dated=True).matrix,
        study.get(CORPUS),
    )
    copies = study.get(COPIES).groups[np.searchsorted(study.get(MATRIX).rows, matrix.rows)]
    timeline, starts = Timeline([corpus.dates[row] for row in matrix.rows]), settings.stage_starts
    periods = timeline.between(starts) if starts else timeline.stages(settings.stages)
    units = find_units(corpus, matrix.rows, settings, copies, periods.codes)
    if units.by_date:  # The dates are what is shuffled.
        units = find_units(corpus, matrix.rows, settings, copies)
    learner, k = method(study).learner(study, progress), _stage_topics(study)
    return evolve(matrix, periods, learner, k, units.codes, study.settings.seed, progress)


def _evolution_inputs(study: Study) -> object:
    settings, model = (
        study.settings.trends,
        study.replace(k=_stage_topics(study), themes=()).key(TOPICS),
    )
    return model, settings.stage_starts or settings.stages, *_unit(study)


TRENDS = Step(
    "trends",
    Comparison,
    lambda s: (_shares_inputs(s), s.settings.trends.breaks or s.settings.trends.period, *_unit(s)),
    lambda s, _: _compared(s, over_time),
    keep=8,
)
GROUPS = Step(
    "groups",
    Comparison,
    lambda s: (_shares_inputs(s), s.settings.trends.group_column, *_unit(s), *_added(s)),
    lambda s, _: _compared(s, between_groups),
    keep=8,
)
OUTCOME = Step(
    "outcome",
    Outcome,
    lambda s: (
        _shares_inputs(s),
        s.settings.trends.outcome_column,
        s.settings.trends.controls,
        *_unit(s),
        *_added(s),
    ),
    lambda s, _: _compared(s, on_outcome),
    keep=8,
)
EVOLUTION = Step("evolution", Evolution, _evolution_inputs, _evolve, keep=8)
