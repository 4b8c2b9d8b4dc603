import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.made_topics import corpus_of, topics_of
from topiclab.errors import TopicLabError
from topiclab.models.compare import significance
from topiclab.models.compare.comparison import between_groups, over_time
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.compare.shares import Sample, group_shares


def test_for_all_or_nothing_shares_the_interval_is_jeffreyss():
    shares = group_shares(Sample(np.eye(2)[[0] * 3 + [1] * 17], np.zeros(20, int)), ["all"])
    assert shares.share[0, 0] == pytest.approx(0.15)
    assert (shares.low[0, 0], shares.high[0, 0]) == pytest.approx(
        stats.beta.interval(0.95, 3.5, 17.5)
    )


@pytest.mark.parametrize("size", [10, 200])
def test_intervals_cover_the_true_share_of_skewed_topics(size):
    theta = np.random.default_rng(0).dirichlet(np.full(10, 0.05), 500 * size)
    shares = group_shares(Sample(theta, np.repeat(np.arange(500), size)), [""] * 500)
    assert 0.935 < np.mean((shares.low <= 0.1) & (shares.high >= 0.1)) < 0.99


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 1, width=32)), min_size=1))
def test_an_interval_always_holds_its_share(documents):
    groups, values = np.array(documents).T
    labels, codes = np.unique(groups, return_inverse=True)
    shares = group_shares(Sample(values[:, None], codes), list(labels))
    assert (np.diff([0 * shares.low, shares.low, shares.share, shares.high], axis=0) >= 0).all()
    assert (shares.high <= 1 + 1e-9).all()


def test_passages_of_one_document_count_once():
    topics = topics_of([[1, 0]] * 9 + [[0, 1]])
    result = over_time(topics, corpus_of(["2020"] * 10, (0,) * 9 + (1,)), TrendSettings())
    assert result.shares.documents.tolist() == [2]
    assert result.shares.share[0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("years", [3, 8, 20])
def test_a_planted_rise_and_fall_are_found_and_the_flat_topic_is_not(years):
    time = np.repeat(np.arange(years), 100)
    rising = 0.1 + 0.5 * time / time.max()
    noise = np.random.default_rng(1).uniform(-0.05, 0.05, len(time))
    theta = np.column_stack([rising - noise, 0.7 - rising, 0.3 + noise])
    result = over_time(topics_of(theta), corpus_of((2000 + time).astype(str)), TrendSettings())
    assert (result.q < 0.05).tolist() == [True, True, False]
    assert result.statistic[0] > 0 > result.statistic[1]


def test_slow_drift_is_seldom_taken_for_a_trend():
    noise = np.random.default_rng(0).normal(size=(40, 300))
    for step in range(1, 40):
        noise[step] += 0.5 * noise[step - 1]
    assert np.mean([significance.series_trend(series)[1] < 0.05 for series in noise.T]) < 0.09
    assert np.mean([stats.kendalltau(range(40), series).pvalue < 0.05 for series in noise.T]) > 0.15


def test_the_tests_agree_with_scipy():
    random = np.random.default_rng(1)
    values, codes = random.integers(9, size=400).astype(float), random.integers(4, size=400)
    kruskal = stats.kruskal(*(values[codes == group] for group in range(4)))
    assert significance.kruskal_wallis(values, codes) == pytest.approx(
        (kruskal.statistic / 399, kruskal.pvalue)
    )
    assert significance.spearman(values, codes) == pytest.approx(
        tuple(stats.spearmanr(values, codes)), abs=0.002
    )
    assert significance.corrected([(0, 0.01), (0, 0.04), (0, 0.5)])[2] == pytest.approx(
        [0.03, 0.06, 0.5]
    )


def test_groups_are_in_numeric_order_and_empty_values_are_left_out():
    topics = topics_of([[1, 0], [0.5, 0.5], [0, 1], [0, 1], [0.2, 0.8]])
    corpus = corpus_of([None] * 5, Stars=["10", "10 ", "9", "", "9"])
    result = between_groups(topics, corpus, "stars")
    assert (result.field, result.shares.labels, result.left_out) == ("Stars", ["9", "10"], 1)
    assert result.shares.share[:, 0] == pytest.approx([0.1, 0.75])
    with pytest.raises(TopicLabError, match=r"no field “region”.*Stars"):
        between_groups(topics, corpus, "region")


def test_years_cannot_be_shown_by_month():
    with pytest.raises(TopicLabError, match="too vague"):
        over_time(topics_of(np.eye(2)), corpus_of(["2020", "2021"]), TrendSettings(period="month"))
