import numpy as np
import pytest

from tests.planted import matched_overlap, planted_matrix
from topiclab.errors import TopicLabError
from topiclab.models.lda.fitting import LdaSettings, fit_lda, infer


@pytest.mark.parametrize("engine", ["cvb0", "gibbs", "gensim"])
def test_every_engine_recovers_planted_topics_and_repeats_itself(engine):
    matrix, phi, _ = planted_matrix(3, documents=200)
    topics = fit_lda(matrix, 3, LdaSettings(engine=engine), seed=1)
    assert matched_overlap(phi, topics.phi).min() > 0.85
    assert list(topics.sizes) == sorted(topics.sizes, reverse=True)
    assert (fit_lda(matrix, 3, LdaSettings(engine=engine), seed=1).phi == topics.phi).all()
    assert np.abs(infer(matrix.counts, topics.phi, topics.alpha) - topics.theta).mean() < 0.03


def test_matched_overlap_by_hand():
    phi = np.array([[0.5, 0.5, 0.0], [0.0, 0.2, 0.8]])
    other = np.array([[0.0, 0.0, 1.0], [0.4, 0.3, 0.3]])
    np.testing.assert_allclose(matched_overlap(phi, other), [0.7, 0.8])


@pytest.mark.parametrize(("k", "cause"), [(1, "at least 2"), (11, "at most 10"), (501, "limit")])
def test_impossible_k_is_refused(k, cause):
    with pytest.raises(TopicLabError, match=cause):
        fit_lda(planted_matrix(2, documents=20)[0], k)
