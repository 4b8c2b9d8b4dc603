import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import normalized_mutual_info_score as nmi

from tests.planted import as_matrix
from topiclab.models.bert.clusters import cluster_count, cluster_texts, cosine_kmeans, smooth
from topiclab.models.bert.comparison import compare, fit_btm, kept_together
from topiclab.models.bert.cost import takes_fast_way
from topiclab.models.bert.hub import DEFAULT_ENCODERS
from topiclab.models.bert.layout import lay_out
from topiclab.models.bert.model import BertFitter, own_shares
from topiclab.models.bert.settings import BertSettings
from topiclab.models.bert.space import unit
from topiclab.models.lda.fitting import fit_lda
from topiclab.models.threads import single_threaded

RECIPES = [BertSettings(), BertSettings(recipe="published")]


def planted(texts=900, k=3, words=2, each=60, seed=0):
    """Texts of too few words for LDA, with vectors that know their topic. Topic t owns w // each."""
    random = np.random.default_rng(seed)
    labels, counts = np.arange(texts) % k, np.zeros((texts, k * each), int)
    for _ in range(words):
        counts[np.arange(texts), labels * each + random.integers(each, size=texts)] += 1
    vectors = unit(random.normal(size=(k, 24))[labels] + random.normal(size=(texts, 24)) + 3)
    return as_matrix(counts[:, counts.any(axis=0)]), vectors.astype(np.float16), labels


def fitter(matrix, vectors, options=BertSettings()):
    return BertFitter(matrix, cluster_texts(vectors, matrix.counts, matrix.rows, options))


@pytest.mark.parametrize("options", RECIPES)
def test_planted_topics_come_back_and_the_rule_repeats_them(options):
    matrix, vectors, labels = planted()
    with single_threaded():
        topics, rule = pickle.loads(pickle.dumps(fitter(matrix, vectors, options))).fit(3, 0)
    assert nmi(labels, topics.main_topic) > 0.9
    assert topics.phi.reshape(3, 3, 60).sum(axis=2).max(axis=1).min() > 0.9
    assert topics.engine == ("gibbs" if options.recipe == "published" else "cvb0")
    assert (np.diff(topics.sizes) <= 0).all()
    assert len(np.unique(topics.theta, axis=0)) > 300  # Its own shares, not its cluster's.
    np.testing.assert_allclose(rule.shares(vectors, matrix.counts), topics.theta, atol=1e-4)
    wordless = rule.shares(vectors, csr_array(matrix.counts.shape))
    assert nmi(labels, wordless.argmax(axis=1)) > 0.8


def test_the_vectors_find_what_the_words_alone_cannot():
    matrix, vectors, labels = planted(words=1)
    topics, plain = fitter(matrix, vectors)(3, 0), fit_lda(matrix, 3)
    assert nmi(labels, topics.main_topic) > 0.9 > 0.2 > nmi(labels, plain.main_topic)
    assert kept_together(topics, topics).tolist() == [1, 1, 1]


def test_the_number_of_cores_changes_nothing(monkeypatch):
    matrix, vectors, _ = planted(2400)
    found = []
    for workers in "13":
        monkeypatch.setenv("TOPICLAB_WORKERS", workers)
        found.append(cluster_texts(vectors, matrix.counts, matrix.rows).centres)
    assert (found[0] == found[1]).all()


@settings(max_examples=15)
@given(st.integers(4, 40), st.integers(1, 40), st.sampled_from(RECIPES), st.integers(0, 99))
def test_any_small_corpus_gives_distributions(texts, distinct, options, seed):
    matrix, vectors, _ = planted(texts, words=6, each=4, seed=seed)
    vectors = vectors[np.arange(texts) % distinct]
    clusters = cluster_texts(vectors, matrix.counts, matrix.rows, options)
    topics = BertFitter(matrix, clusters)(min(texts, len(matrix.words)) // 2, seed)
    for rows in (topics.phi, topics.theta):
        assert (rows >= 0).all()
        np.testing.assert_allclose(rows.sum(axis=1), 1, atol=1e-4)
    layout = lay_out(clusters, clusters.geometry.points if clusters.geometry else vectors)
    assert np.isfinite(layout.places).all()
    inside = np.concatenate([layout.inside(cluster) for cluster in range(len(clusters))])
    assert sorted(inside) == list(range(texts))


@given(st.integers(1, 60), st.integers(1, 60), st.integers(0, 99))
def test_each_point_is_in_the_cluster_of_highest_cosine(points, count, seed):
    random = np.random.default_rng(seed)
    points = unit(random.normal(size=(points, 5))).repeat(2, axis=0)
    members, centres = cosine_kmeans(points, count, random)
    assert (members == (points @ centres.T).argmax(axis=1)).all()
    assert set(members) == set(range(len(centres)))
    np.testing.assert_allclose(np.linalg.norm(centres, axis=1), 1)


def test_smoothing_draws_each_region_together():
    _, vectors, labels = planted(1500)
    points = unit(vectors - vectors.mean(axis=0, dtype=np.float32))
    before, after = (p[labels == 0].var(axis=0).sum() for p in (points, smooth(points)))
    assert after < before / 3


def test_the_number_of_clusters():
    assert [cluster_count(n, RECIPES[1]) for n in (10, 620, 155_724)] == [2, 20, 5000]
    assert [cluster_count(n, RECIPES[0]) for n in (30, 620, 6200)] == [10, 100, 200]
    assert cluster_count(30, BertSettings(clusters=500)) == 30


def test_own_shares_by_hand():
    phi, prior = np.array([[1, 0], [0, 1]], np.float32), np.array([[0.8, 0.2], [0.8, 0.2]])
    theta = own_shares(csr_array([[1, 4], [0, 0]]), phi, prior)
    np.testing.assert_allclose(theta, [[(8 + 1) / 15, (2 + 4) / 15], [0.8, 0.2]], rtol=1e-6)


def test_the_fast_way_is_for_corpora_that_are_both_large_and_slow():
    def fast(texts, language="zh", **options):
        return takes_fast_way(BertSettings(**options), DEFAULT_ENCODERS[language], texts)

    titles = ["题" * 19] * 100_000
    assert fast(titles)
    assert not fast(titles, "en")
    assert not fast(titles, encode="all")
    assert not fast(titles[:20_000])
    assert fast(["题" * 70] * 20_000)
    assert fast(titles[:20_000], encode="sample")
    assert not fast(titles[:100], encode="sample")


def test_btm_finds_planted_topics():
    phi = fit_btm(planted(words=4)[0].counts, 3, 0.01, 0)
    assert sorted(phi.reshape(3, 3, 60).sum(axis=2).argmax(axis=1)) == [0, 1, 2]


def test_held_out_texts_take_no_part_in_the_comparison():
    matrix, vectors, _ = planted()
    given_rows = []

    def learner(train):
        given_rows.extend(train.rows)
        return fitter(train, vectors[train.rows])

    found = compare(matrix, learner, largest_k=4)
    assert (len(given_rows), found.fitted + found.held_out) == (found.fitted, 900)
    assert found.held_out == pytest.approx(135, abs=10)
    perplexity = found.table.pivot(index="k", columns="method", values="perplexity")
    assert perplexity.shape == (3, 3)
    # Knowing the topic leaves 60 words to choose from, and not knowing it 180.
    assert 55 < perplexity.loc[3, "BERT-LDA"] < min(90, perplexity.loc[3, "LDA"])
