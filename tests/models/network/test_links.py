from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend.frequent_patterns import fpgrowth
from scipy.sparse import csr_array

from topiclab.models.network import links
from topiclab.models.network.frequent import commonest_sets
from topiclab.models.network.links import Presence


@st.composite
def count_tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    shape = draw(st.integers(1, 40)), draw(st.integers(1, 10))
    return random.poisson(random.uniform(0.1, 1.5, shape[1]), shape)


def fp_growth(counts, least):
    """Every frequent set of three or more, of any size, with its documents."""
    found = fpgrowth(pd.DataFrame(counts > 0), min(1, (least - 0.5) / len(counts)))
    sets = {tuple(sorted(s)): round(n * len(counts)) for n, s in found.to_numpy() if len(s) >= 3}
    return {s: n for s, n in sets.items() if n >= least}


def pairs_of(found):
    return list(map(tuple, found.pairs.tolist()))


@given(count_tables(), st.integers(1, 8))
def test_the_links_are_those_of_fp_growth(counts, least):
    expected = {pair for s in fp_growth(counts, least) for pair in combinations(s, 2)}
    assert pairs_of(links.set_links(Presence(csr_array(counts)), least)) == sorted(expected)


def test_working_in_small_blocks_changes_no_link(monkeypatch):
    presence = Presence(csr_array(np.random.default_rng(0).poisson(0.4, (200, 30))))
    whole = pairs_of(links.set_links(presence, 13))
    monkeypatch.setattr(links, "_CELLS", 100)
    monkeypatch.setattr(links, "MOST_LINKS", len(whole))
    assert 20 < len(whole) < 435
    assert pairs_of(links.set_links(presence, 13)) == whole


def test_three_frequent_pairs_are_not_a_frequent_set():
    counts = csr_array([[1, 1, 0], [1, 0, 1], [0, 1, 1]] * 5)
    assert pairs_of(links.set_links(Presence(counts), 2)) == []


@given(count_tables(), st.integers(1, 6), st.integers(1, 30))
def test_the_listed_sets_are_the_commonest_of_fp_growth(counts, least, listed):
    expected = fp_growth(counts, least)
    sets, triples = commonest_sets(Presence(csr_array(counts)), least, listed)
    assert [n for _, n in sets] == sorted(expected.values(), reverse=True)[:listed]
    assert dict(sets).items() <= expected.items()
    assert len(dict(sets)) == len(sets)
    assert triples == sum(len(s) == 3 for s in expected)


def test_listing_is_bounded_where_two_to_the_sixty_sets_are_frequent():
    sets, triples = commonest_sets(Presence(csr_array(np.ones((5, 60)))), 2)
    assert (len(sets), triples) == (500, 60 * 59 * 58 // 6)


@pytest.mark.parametrize(
    ("support", "documents", "least"), [(0.07, 100, 7), (0.01, 2127, 22), (1e-12, 9, 1), (1, 9, 9)]
)
def test_support_as_a_number_of_documents(support, documents, least):
    assert Presence(csr_array(np.ones((documents, 1)))).least_for(support) == least


def test_the_adapted_support_is_the_highest_that_links_enough_words(monkeypatch):
    monkeypatch.setattr(links, "TARGET_WORDS", 20)
    counts = np.random.default_rng(0).poisson(np.linspace(0.05, 0.8, 40), (300, 40))
    presence = Presence(csr_array(counts))
    found = links.adaptive_set_links(presence)
    assert pairs_of(found) == pairs_of(links.set_links(presence, found.least))
    stricter = links.set_links(presence, found.least + 1)
    assert len(np.unique(stricter.pairs)) < 20 <= len(np.unique(found.pairs))


def test_the_support_does_not_adapt_down_to_a_few_copies_of_a_long_document():
    counts = np.zeros((13, 253))
    counts[:10, :3] = counts[10:, 3:] = 1
    found = links.adaptive_set_links(Presence(csr_array(counts)))
    assert (found.least, pairs_of(found)) == (10, [(0, 1), (0, 2), (1, 2)])


def test_two_meetings_link_words_only_where_three_are_scarce():
    twice = [[0] * 8 + [1, 1]] * 2
    scarce = links.association_links(Presence(csr_array(twice + [[1] * 3 + [0] * 7] * 3)), 8)
    plenty = links.association_links(Presence(csr_array(twice + [[1] * 8 + [0] * 2] * 3)), 8)
    assert (8, 9) in pairs_of(scarce)
    assert (8, 9) not in pairs_of(plenty)


def test_association_weights_by_hand():
    # Words 0 and 1 always meet, 2 is in half of their documents, and 3 is everywhere.
    counts = csr_array([[1, 1, 1, 1]] * 2 + [[3, 1, 0, 1]] * 2 + [[0, 0, 0, 1]] * 4)
    found = links.association_links(Presence(counts), 8)
    assert pairs_of(found) == [(0, 1), (0, 2), (1, 2)]
    assert found.weights == pytest.approx([1, 0.5, 0.5])
    assert pairs_of(links.association_links(Presence(counts), 8, least=3)) == [(0, 1)]
