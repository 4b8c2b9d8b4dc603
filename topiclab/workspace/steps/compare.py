"""A study's topics over time and between groups, and their evolution."""

from topiclab.models.compare.comparison import Comparison, between_groups, over_time
from topiclab.models.compare.evolution import Evolution, evolve
from topiclab.models.compare.periods import Dates
from topiclab.progress import Progress
from topiclab.workspace.edits import named_topics, with_edits
from topiclab.workspace.steps.methods import method
from topiclab.workspace.steps.text import CORPUS, MATRIX
from topiclab.workspace.steps.topics import TOPICS, chosen_k
from topiclab.workspace.study import Step, Study


def has_dates(study: Study) -> bool:
    dates = study.get(CORPUS).dates
    return any(dates) and any(dates[row] for row in study.get(MATRIX).rows)


def _shares_inputs(study: Study) -> object:
    topics = study.cached(TOPICS)
    return study.key(TOPICS), topics and with_edits(study, topics).members


def _stage_topics(study: Study) -> int:
    return study.settings.trends.stage_topics or min(10, chosen_k(study) or 10)


def _evolve(study: Study, progress: Progress) -> Evolution:
    settings, matrix, corpus = study.settings.trends, study.get(MATRIX, progress), study.get(CORPUS)
    dates = Dates([corpus.dates[row] for row in matrix.rows])
    periods = dates.between(settings.breaks) if settings.breaks else dates.stages(settings.stages)
    learner = method(study).learner(study, progress)
    return evolve(matrix, periods, learner, _stage_topics(study), study.settings.seed, progress)


def _evolution_inputs(study: Study) -> object:
    settings = study.settings.trends
    return study.replace(k=_stage_topics(study)).key(TOPICS), settings.breaks or settings.stages


TRENDS = Step(
    "trends",
    Comparison,
    lambda s: (_shares_inputs(s), s.settings.trends.breaks or s.settings.trends.period),
    lambda s, _: over_time(named_topics(s).topics, s.get(CORPUS), s.settings.trends),
    keep=8,
)
GROUPS = Step(
    "groups",
    Comparison,
    lambda s: (_shares_inputs(s), s.settings.trends.group_column),
    lambda s, _: between_groups(
        named_topics(s).topics, s.get(CORPUS), s.settings.trends.group_column or ""
    ),
    keep=8,
)
EVOLUTION = Step("evolution", Evolution, _evolution_inputs, _evolve, keep=8)
