"""Plain LDA as a method of the sweep and the final model."""

from functools import partial

from topiclab.models.lda.final import fit_final
from topiclab.models.lda.fitting import ROUGH, LdaFitter, Learner
from topiclab.models.lda.order import Arranged
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress
from topiclab.workspace.steps.themes import seeds_of
from topiclab.workspace.study import Study


def inputs(study: Study) -> object:
    return study.settings.lda


def learner(study: Study, progress: Progress) -> Learner:
    return partial(LdaFitter, settings=study.settings.lda, tolerance=ROUGH)


def fit(study: Study, ordered: Arranged, k: int, progress: Progress) -> tuple[Topics, None]:
    settings = study.settings
    seeds = seeds_of(study, ordered.matrix.rows)
    return fit_final(
        ordered, k, settings.lda, settings.seed, progress, seeds, study.scheduler
    ), None
