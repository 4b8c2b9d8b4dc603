import numpy as np
import pytest

from tests.made_topics import topics_of
from tests.planted import matched_overlap, planted_matrix
from topiclab.models.lda.consensus import (
    FEWEST_FITS,
    Resampled,
    agreed_groups,
    disagreement,
    with_reliability,
)
from topiclab.models.lda.final import fit_final
from topiclab.models.lda.fitting import LdaSettings, fit_lda, infer
from topiclab.models.lda.order import Arranged
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.view import name_topics


def test_the_final_model_is_the_same_for_any_number_of_workers(monkeypatch):
    matrix, phi, _ = planted_matrix(12, documents=600)
    fits = []
    for workers in "14":
        monkeypatch.setenv("TOPICLAB_WORKERS", workers)
        fits.append(fit_final(Arranged.of(matrix), 12, seed=5))
    one, many = fits
    assert (one.phi == many.phi).all()
    assert (one.theta == many.theta).all()
    assert (one.resampled == many.resampled).all()
    assert matched_overlap(phi, one.phi).min() > 0.85
    assert infer(matrix.counts, one.phi, one.alpha) == pytest.approx(one.theta, abs=1e-4)


def test_real_topics_are_more_reliable_than_surplus_ones_and_settle_sooner():
    order = Arranged.of(planted_matrix(4)[0])
    real, surplus = fit_final(order, 4), fit_final(order, 16)
    assert real.reliability.min() > 0.8
    assert np.median(surplus.reliability) < 0.6
    assert real.fits == FEWEST_FITS < surplus.fits


def test_a_slightly_different_corpus_moves_fewer_documents_than_under_single_fits():
    matrix = planted_matrix(14, documents=400, length=8)[0]
    variants = [matrix.part(np.arange(400 - 5 * dropped)) for dropped in range(3)]

    def moved(fit):
        first, *others = (fit(Arranged.of(each)).main_topic[:390] for each in variants)
        return np.mean([disagreement(first, other) for other in others])

    single = moved(lambda order: order.restored(fit_lda(order.matrix, 7)))
    assert moved(lambda order: fit_final(order, 7)) < 0.7 * single


def test_documents_beyond_the_sample_get_topics_and_are_checked(monkeypatch):
    monkeypatch.setattr("topiclab.models.lda.consensus.SAMPLE", 150)
    matrix, _, theta = planted_matrix(4)
    topics = fit_final(Arranged.of(matrix), 4)
    assert disagreement(topics.main_topic, theta.argmax(axis=1)) < 0.08
    assert (topics.resampled == topics.main_topic).mean() > 0.85


def test_an_engine_without_a_start_is_fitted_once_and_checked():
    matrix, settings = planted_matrix(3, documents=120)[0], LdaSettings(engine="gibbs")
    order = Arranged.of(matrix)
    topics = fit_final(order, 3, settings)
    assert (topics.phi == fit_lda(order.matrix, 3, settings).phi).all()
    assert topics.reliability.min() > 0.9


def test_a_small_group_is_kept_where_the_fits_cut_a_large_one_at_random():
    random, truth = np.random.default_rng(0), np.repeat([0, 1, 2], [300, 12, 12])
    halves = np.arange(len(truth)) % 2
    shares = [
        np.eye(4)[np.where(truth, truth, 3 * halves * (random.random() < 0.5))] for _ in range(24)
    ]
    assert disagreement(agreed_groups(shares, 3, 0, by_rarity=True), truth) == 0


def test_reliability_by_hand_and_after_a_merge():
    topics = topics_of(np.eye(3)[[0, 0, 0, 1, 1, 2]])
    same, confused = np.eye(3)[[2, 2, 2, 0, 0, 1]], np.eye(2)[[0, 0, 0, 0, 0, 1]]
    topics = with_reliability(topics, Resampled([same, confused], [np.zeros(0, int)] * 2))
    assert topics.reliability == pytest.approx([(1 + 3 / 5) / 2, 1 / 2, 1])
    assert name_topics(topics, Edits(merges=[(1, 2)])).topics.reliability == pytest.approx([1, 1])
