import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from tests.planted import as_matrix, planted_matrix
from topiclab.errors import TopicLabError
from topiclab.models.choose_k.sweep import SweepSettings, k_grid, sweep
from topiclab.models.lda.fitting import LdaFitter
from topiclab.models.lda.initialisation import merged


@pytest.mark.parametrize("k", [3, 7, 15])
def test_finds_the_planted_number(k):
    matrix = planted_matrix(k, documents=80 * k, words=60 * k)[0]
    found = sweep(matrix, LdaFitter, SweepSettings(k_max=22, repeats=2)).recommendation
    assert (found.k, found.verdict) == (k, "clear")  # 15 is not on the first grid.


def test_shuffled_words_have_no_structure():
    counts = np.random.default_rng(0).multinomial(40, np.arange(200) / 19900, 400)
    found = sweep(as_matrix(counts[:, counts.any(axis=0)]), LdaFitter, SweepSettings(k_max=8))
    assert found.recommendation.verdict == "none"


def test_neither_the_workers_nor_the_range_change_a_fit(monkeypatch):
    matrix, tables = planted_matrix(5)[0], []
    for workers, last in (("1", 8), ("3", 12)):
        monkeypatch.setenv("TOPICLAB_WORKERS", workers)
        tables.append(sweep(matrix, LdaFitter, SweepSettings(k_max=last)).table)
    assert tables[0].equals(tables[1].query("k <= 8"))


def test_a_large_corpus_is_sampled_and_says_so():
    found = sweep(planted_matrix(3)[0], LdaFitter, SweepSettings(k_max=4, sample=200))
    assert (found.sampled, len(found.rows), found.held_out, found.modelled) == (True, 180, 20, 400)


def test_the_default_range_suits_the_corpus():
    large, small = planted_matrix(9, words=900)[0], planted_matrix(3, documents=48)[0]
    assert (k_grid(large, SweepSettings())[-1], k_grid(small, SweepSettings())[-1]) == (50, 6)
    assert k_grid(large, SweepSettings(k_min=10, k_max=45, k_step=10)) == [10, 20, 30, 40]
    assert sweep(planted_matrix(2, documents=8)[0], LdaFitter).ks == [2, 3]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"k_min": 9, "k_max": 3}, "smaller number first"),
        ({"k_min": 1}, "at least 2"),
        ({"k_max": 40}, "more than 48 documents"),
        ({"k_max": 10**9}, "over the limit"),
    ],
)
def test_an_impossible_range_is_refused(settings, cause):
    with pytest.raises(TopicLabError, match=cause):
        sweep(planted_matrix(3, documents=48)[0], LdaFitter, SweepSettings(**settings))


@pytest.mark.parametrize("seed", range(3))
def test_merging_is_wards_method_on_the_repeated_points(seed):
    random = np.random.default_rng(seed)
    centres, sizes = random.random((15, 3)), random.integers(1, 9, 15)
    points = np.repeat(centres, sizes, axis=0)
    groups = fcluster(linkage(points, "ward"), 4, "maxclust")
    wanted = [points[groups == group].mean(axis=0) for group in range(1, 5)]
    assert np.allclose(np.sort(merged(centres, sizes, 4), axis=0), np.sort(wanted, axis=0))
