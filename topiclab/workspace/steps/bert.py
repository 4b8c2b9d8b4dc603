"""BERT-LDA as a method of the sweep and the final model, and its use on new texts."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Floats
from topiclab.models.bert.clusters import Clusters, cluster_texts
from topiclab.models.bert.model import BertFitter, Rule
from topiclab.models.bert.settings import BertSettings
from topiclab.models.bert.vectors import (
    Provenance,
    check_same_encoder,
    text_vectors,
)
from topiclab.models.lda.consensus import fit_final
from topiclab.models.lda.fitting import Learner, workers_for
from topiclab.models.threads import single_threaded
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress, silent
from topiclab.report.bert.sentences import method_sentences
from topiclab.text.corpus import Corpus
from topiclab.text.words.cleaning import clean
from topiclab.text.words.matrix import TermMatrix
from topiclab.text.words.settings import TokenSettings
from topiclab.workspace.encoded import CachedEncoder, allowed_encoder
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.steps.vectors import VECTORS
from topiclab.workspace.study import Step, Study


@dataclass(frozen=True)
class BertModel:
    """All that is needed to give topics to new texts, besides the encoder itself."""

    settings: BertSettings
    cleaning: TokenSettings
    provenance: Provenance
    clusters: int
    rule: Rule


def shares_of_new(
    model: BertModel, corpus: Corpus, counts: csr_array, progress: Progress = silent
) -> Floats:
    """theta (texts x K), for `counts` over the model's words. An empty text gets equal shares."""
    texts, k = [clean(text, model.cleaning) for text in corpus.texts], len(model.rule.phi)
    theta = np.full((len(texts), k), 1 / k, np.float32)
    if len(rows := np.flatnonzero([bool(text) for text in texts])):
        name = allowed_encoder(model.provenance.encoder, "en")
        encoder = CachedEncoder(name, model.settings, None, progress)
        check_same_encoder(encoder, model.provenance)
        vectors = text_vectors(texts, encoder, model.settings, progress)
        theta[rows] = model.rule.shares(vectors.at(rows), counts[rows])
    return theta


def describe(study: Study, model: BertModel | None) -> list[str]:
    """Sentences for a paper's methods section."""
    return [method_sentences(model.settings, model.provenance, model.clusters)] if model else []


def inputs(study: Study) -> object:
    return _inputs(study), study.settings.lda


def fit(study: Study, k: int, progress: Progress) -> tuple[Topics, BertModel]:
    matrix = study.get(MATRIX, progress)
    fitter, workers = learner(study, progress)(matrix), workers_for(matrix.counts, k)
    topics = fit_final(fitter, k, study.settings.seed, workers, progress)
    model = _model(study, topics)
    return _with_wordless(study, topics, model), model


def _inputs(study: Study) -> object:
    return study.key(VECTORS), study.settings.bert.recipe, study.settings.bert.clusters


def _cluster(study: Study, matrix: TermMatrix, progress: Progress) -> Clusters:
    vectors, settings = study.get(VECTORS, progress).at(matrix.rows), study.settings
    return cluster_texts(
        vectors, matrix.counts, matrix.rows, settings.bert, settings.seed, progress
    )


def learner(study: Study, progress: Progress) -> Learner:
    def learn(matrix: TermMatrix) -> BertFitter:
        whole = len(matrix.rows) == len(study.get(MATRIX).rows)
        clusters = study.get(CLUSTERS, progress) if whole else _cluster(study, matrix, progress)
        return BertFitter(matrix, clusters, study.settings.lda)

    return learn


def _model(study: Study, topics: Topics) -> BertModel:
    """Fits again from the chosen seed, since only the topics of the final fits are kept."""
    settings, clusters = study.settings, study.get(CLUSTERS)
    with single_threaded():
        _, rule = BertFitter(study.get(MATRIX), clusters, settings.lda).fit(topics.k, topics.seed)
    provenance = study.get(VECTORS).provenance
    return BertModel(settings.bert, settings.tokens, provenance, len(clusters), rule)


def _with_wordless(study: Study, topics: Topics, model: BertModel) -> Topics:
    """Adds the texts that have no counted word, by their vectors alone."""
    vectors, aside = study.get(VECTORS), study.get(MATRIX).set_aside
    rows = np.concatenate(
        [topics.rows[:0], *(aside[r] for r in ("cleaned_away", "filtered_away") if r in aside)]
    )
    if not len(rows := rows[vectors.index[rows] >= 0]) or study.settings.filter.min_words > 1:
        return topics
    theta = model.rule.shares(vectors.at(rows), csr_array((len(rows), len(topics.words))))
    order = np.argsort(rows := np.concatenate([topics.rows, rows]))
    lengths = np.pad(topics.lengths, (0, len(theta)))
    theta = np.vstack([topics.theta, theta])
    return replace(topics, rows=rows[order], theta=theta[order], lengths=lengths[order])


CLUSTERS: Step[Clusters] = Step(
    "clusters",
    Clusters,
    lambda s: (s.key(MATRIX), _inputs(s), s.settings.seed),
    lambda s, progress: _cluster(s, s.get(MATRIX, progress), progress),
    keep=2,
)
