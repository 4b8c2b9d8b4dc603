"""Plain LDA as a method of the sweep and the final model."""

from functools import partial

from topiclab.models.lda.consensus import fit_final
from topiclab.models.lda.fitting import LdaFitter, Learner, workers_for
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.study import Study


def inputs(study: Study) -> object:
    return study.settings.lda


def learner(study: Study, progress: Progress) -> Learner:
    return partial(LdaFitter, settings=study.settings.lda)


def fit(study: Study, k: int, progress: Progress) -> tuple[Topics, None]:
    matrix = study.get(MATRIX, progress)
    fitter, workers = learner(study, progress)(matrix), workers_for(matrix.counts, k)
    return fit_final(fitter, k, study.settings.seed, workers, progress), None
