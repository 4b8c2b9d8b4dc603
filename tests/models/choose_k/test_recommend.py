import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topiclab.models.choose_k.recommend import (
    BY_VECTORS,
    BY_WORDS,
    differ,
    optimum,
    recommend,
    score,
    to_refine,
)


def curves(scores):
    return pd.DataFrame([{"k": k, "score": value} for k, value in scores.items()])


def hill(top, ks=range(2, 31), height=0.6):
    return {k: height - abs(np.log(k / top)) / 3 for k in ks}


def test_the_score_by_hand():
    table = pd.DataFrame(
        {"separation": [0.5], "silhouette": [0.1], "npmi": [0.25], "overlap": [0.2]}
    )
    assert score(table, BY_WORDS)[0] == pytest.approx(0.5 + 0.05 + 0.05 - 0.06)
    assert score(table, BY_VECTORS)[0] == pytest.approx(0.5 + 0.15)


def test_one_peak_is_clear():
    found = recommend(curves({k: 1.25 * value for k, value in hill(8).items()}))
    assert (found.k, found.verdict, found.levels) == (8, "clear", None)
    assert (found.shortlist, found.k_range) == ([8, 6, 11, 14], (8, 9))


def test_a_plateau_is_a_wide_range_and_never_clear():
    found = recommend(curves({k: value / 4 for k, value in hill(8).items()}))
    assert (found.k_range, found.verdict, found.readings) == ((5, 14), "close", [5, 8, 14])


@pytest.mark.parametrize(("height", "first"), [(0.57, [3, 18]), (0.604, [3, 18]), (0.62, [18, 3])])
def test_two_peaks_are_two_levels_and_the_smaller_wins_a_tie(height, first):
    broad, fine = hill(3), hill(18, height=height)
    found = recommend(curves({k: max(broad[k], fine[k]) for k in broad}))
    assert (found.shortlist[:2], found.verdict, found.levels) == (first, "close", (3, 18))


@pytest.mark.parametrize(
    ("top", "ks", "verdict"),
    [(40, range(2, 31), "edge"), (4, range(10, 31), "edge"), (2, range(2, 31), "clear")],
)
def test_an_end_of_the_range_is_no_optimum_unless_nothing_lies_beyond(top, ks, verdict):
    assert recommend(curves(hill(top, ks))).verdict == verdict


def test_no_structure_overrules_any_peak():
    assert recommend(curves(hill(8)), structured=False).verdict == "none"


@given(st.dictionaries(st.integers(2, 60), st.floats(0, 1), min_size=1))
def test_the_shortlist_starts_with_the_best_and_holds_different_answers(scores):
    found = recommend(curves(scores))
    assert scores[found.k] >= max(scores.values()) - 0.005
    assert found.shortlist[0] == found.k and len(found.shortlist) <= 4
    assert found.k_range[0] <= found.k <= found.k_range[1]
    assert all(differ(a, b) for a in found.shortlist for b in found.shortlist if a != b)


def test_refining_halves_the_steps_beside_the_leaders():
    assert to_refine(curves(hill(21, [12, 14, 17, 21, 28, 37])), 1) == [19, 24]
    assert to_refine(curves(hill(21)), 2) == []


@pytest.mark.parametrize(
    ("name", "values", "best"),
    [
        ("npmi", [1, 1, 3, 3, 2, 2], 3),
        ("perplexity", [3, 3, 1, 1, 2, 2], 3),
        ("perplexity", [3, 3, 2, 2, 1, 1], None),
        ("npmi", [1, 1, 2, 4, 2.8, 2.8], None),  # Within the seeds' spread of the last K.
        ("stability", [np.nan] * 6, None),
    ],
)
def test_an_optimum_lies_inside_the_range(name, values, best):
    assert optimum(pd.DataFrame({"k": [2, 2, 3, 3, 4, 4], name: values}), name) == best
