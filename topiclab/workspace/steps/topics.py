"""The sweep over K and the final model, by whichever method the settings name."""

import os
from importlib import import_module

from topiclab.models.final import fit_final
from topiclab.models.lda import LdaFitter, check_k, workers_for
from topiclab.models.sweep import Curves, Fit, Memo, Sweep, k_grid, sweep
from topiclab.models.topics import Topics
from topiclab.progress import Progress
from topiclab.workspace.method import Method
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.study import Step, Study, digest

LDA = Method(
    lambda s: s.settings.lda, lambda s, _: lambda matrix: LdaFitter(matrix, s.settings.lda)
)


def method(study: Study) -> Method:
    if study.settings.method == "lda":
        return LDA
    return import_module("topiclab.workspace.steps.bert").METHOD


def chosen_k(study: Study) -> int | None:
    """The user's K, or else the recommended one, or None before a sweep."""
    if study.settings.k is not None:
        return study.settings.k
    result = study.cached(SWEEP)
    return result.recommendation.k if result else None


def _model_inputs(study: Study) -> object:
    settings = study.settings
    return study.key(MATRIX), settings.method, method(study).inputs(study), settings.seed


def _sweep(study: Study, progress: Progress) -> Sweep:
    settings, matrix = study.settings.sweep, study.get(MATRIX, progress)
    k_grid(matrix, settings)  # A bad range is refused before a slow method starts.
    shared = (_model_inputs(study), settings.held_out, settings.sample)

    memo = Memo(
        lambda k, repeat: study.recall("fits", digest((shared, k, repeat)), Fit),
        lambda fit: study.remember("fits", digest((shared, fit.k, fit.repeat)), fit),
    )
    # Not a project's setting: an imported project must not decide where text is sent.
    scheduler = os.environ.get("TOPICLAB_SCHEDULER")
    learner = method(study).learner(study, progress)
    return sweep(matrix, learner, settings, study.settings.seed, progress, memo, scheduler)


def _topics(study: Study, progress: Progress) -> Topics:
    if study.settings.k is None:
        study.get(SWEEP, progress)
        return study.replace(k=chosen_k(study)).get(TOPICS, progress)
    k, matrix = study.settings.k, study.get(MATRIX, progress)
    check_k(matrix.counts, k)
    fitter = method(study).learner(study, progress)(matrix)
    topics = fit_final(fitter, k, study.settings.seed, workers_for(matrix.counts, k), progress)
    return method(study).finish(study, topics)


def _sweep_and_topics(study: Study, progress: Progress) -> int:
    k = study.get(SWEEP, progress).recommendation.k
    study.replace(k=k).get(TOPICS, progress)
    return k


SWEEP: Step[Sweep] = Step("sweep", Sweep, lambda s: (_model_inputs(s), s.settings.sweep), _sweep)
TOPICS: Step[Topics] = Step("topics", Topics, lambda s: (_model_inputs(s), chosen_k(s)), _topics)
ANALYSIS = Step("analysis", int, lambda s: s.key(SWEEP), _sweep_and_topics, partial=Curves)
"""The sweep and then the topics of the K that it recommends, so that one click gives both."""
