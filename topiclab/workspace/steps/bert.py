"""BERT-LDA as a method of the sweep and the final model, and its use on new texts.

Keys never touch the encoder: opening a project must not reach for a path that it names.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from topiclab.arrays import Floats
from topiclab.models.bert.clusters import Clusters, cluster_texts
from topiclab.models.bert.model import BertFitter, Rule
from topiclab.models.bert.settings import BertSettings
from topiclab.models.bert.vectors import (
    Provenance,
    TextVectors,
    check_same_encoder,
    distinct_texts,
    text_vectors,
)
from topiclab.models.lda import Learner
from topiclab.models.threads import single_threaded
from topiclab.models.topics import Topics
from topiclab.progress import Progress, silent
from topiclab.report.short_texts import cautions, method_sentences
from topiclab.text import selection
from topiclab.text.cleaning import clean
from topiclab.text.corpus import Corpus
from topiclab.text.matrix import TermMatrix
from topiclab.text.settings import TokenSettings
from topiclab.translations import t, translatable
from topiclab.workspace.classroom import home
from topiclab.workspace.encoded import CachedEncoder, allowed_encoder, log
from topiclab.workspace.method import Method
from topiclab.workspace.steps.text import CORPUS, MATRIX, TOKENS
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.study import Step, Study, digest


@dataclass(frozen=True)
class BertModel:
    """All that is needed to give topics to new texts, besides the encoder itself."""

    settings: BertSettings
    cleaning: TokenSettings
    provenance: Provenance
    clusters: int
    rule: Rule


def encoder_of(study: Study, progress: Progress = silent) -> CachedEncoder:
    """A project holds its own vectors. Without one, they go to the user's data folder."""
    settings = study.settings.bert
    name = allowed_encoder(settings.encoder, study.get(TOKENS, progress).language)
    files = digest([upload.digest for upload in study.uploads])
    folder = study.folder / "encoded" if study.folder else home() / "encoded" / files
    return CachedEncoder(name, settings.pooling, folder, progress)


def texts_of(study: Study) -> list[str]:
    """Every text as the encoder sees it; empty if the filters on fields and dates leave it out."""
    corpus, settings = study.get(CORPUS), study.settings
    wanted = selection.in_fields(corpus, settings.filter)
    wanted &= selection.in_dates(corpus, settings.filter)
    pairs = zip(corpus.texts, wanted, strict=True)
    return [clean(text, settings.tokens) if keep else "" for text, keep in pairs]


def shares_of_new(
    model: BertModel, corpus: Corpus, counts: csr_array, progress: Progress = silent
) -> Floats:
    """theta (texts x K), for `counts` over the model's words. An empty text gets equal shares."""
    texts, k = [clean(text, model.cleaning) for text in corpus.texts], len(model.rule.phi)
    theta = np.full((len(texts), k), 1 / k, np.float32)
    if len(rows := np.flatnonzero([bool(text) for text in texts])):
        name = allowed_encoder(model.provenance.encoder, "en")
        encoder = CachedEncoder(name, model.settings.pooling, None, progress)
        check_same_encoder(encoder, model.provenance)
        vectors = text_vectors(texts, encoder, model.settings, progress)
        theta[rows] = model.rule.shares(vectors.at(rows), counts[rows])
    return theta


def describe(study: Study) -> str:
    """Sentences for a paper's methods section."""
    model = study.get(BERT_MODEL)
    return method_sentences(model.settings, model.provenance, model.clusters)


def is_encoded(study: Study) -> bool:
    """Whether the slow part is done. Does not load the vectors."""
    return study.recall("provenance", study.key(VECTORS), Provenance) is not None


def _vector_inputs(study: Study) -> object:
    bert, only = study.settings.bert, study.settings.filter
    selected = (only.only, only.date_from, only.date_to)
    return study.key(TOKENS), selected, bert.encoder, bert.pooling, bert.encode, bert.sample


def _inputs(study: Study) -> object:
    return study.key(VECTORS), study.settings.bert.recipe, study.settings.bert.clusters


def _vectors(study: Study, progress: Progress) -> TextVectors:
    encoder, texts = encoder_of(study, progress), texts_of(study)
    todo = encoder.plan(distinct_texts(texts)[0], study.settings.bert)
    if (minutes := round(todo.seconds / 60)) > 1:
        estimate = translatable("Encoding {n:,} texts: about {minutes} minutes without a GPU.")
        log.warning(t(estimate, n=todo.encoded, minutes=minutes))
    vectors = text_vectors(texts, encoder, study.settings.bert, progress)
    for caution in cautions(vectors.provenance):
        log.warning(caution)
    study.remember("provenance", study.key(VECTORS), vectors.provenance)
    return vectors


def _cluster(study: Study, matrix: TermMatrix, progress: Progress) -> Clusters:
    vectors, settings = study.get(VECTORS, progress).at(matrix.rows), study.settings
    return cluster_texts(
        vectors, matrix.counts, matrix.rows, settings.bert, settings.seed, progress
    )


def _learner(study: Study, progress: Progress) -> Learner:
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


def _finish(study: Study, topics: Topics) -> Topics:
    """Adds the texts that have no counted word, by their vectors alone."""
    model, vectors = _model(study, topics), study.get(VECTORS)
    study.remember(BERT_MODEL.name, study.key(BERT_MODEL), model)
    aside = study.get(MATRIX).set_aside
    rows = np.concatenate([topics.rows[:0], *(aside[r] for r in _WORDLESS if r in aside)])
    if not len(rows := rows[vectors.index[rows] >= 0]) or study.settings.filter.min_words > 1:
        return topics
    theta = model.rule.shares(vectors.at(rows), csr_array((len(rows), len(topics.words))))
    order = np.argsort(rows := np.concatenate([topics.rows, rows]))
    lengths = np.pad(topics.lengths, (0, len(theta)))
    theta = np.vstack([topics.theta, theta])
    return replace(topics, rows=rows[order], theta=theta[order], lengths=lengths[order])


def _bert_model(study: Study, progress: Progress) -> BertModel:
    topics = study.get(TOPICS, progress)
    return study.cached(BERT_MODEL) or _model(study, topics)


_WORDLESS = ("No words after cleaning", "No words left")

VECTORS: Step[TextVectors] = Step("vectors", TextVectors, _vector_inputs, _vectors, keep=2)
CLUSTERS: Step[Clusters] = Step(
    "clusters",
    Clusters,
    lambda s: (s.key(MATRIX), _inputs(s), s.settings.seed),
    lambda s, progress: _cluster(s, s.get(MATRIX, progress), progress),
    keep=2,
)
BERT_MODEL: Step[BertModel] = Step("bert-model", BertModel, lambda s: s.key(TOPICS), _bert_model)
"""For a study whose method is "bert-lda"."""

METHOD = Method(lambda s: (_inputs(s), s.settings.lda), _learner, _finish)
