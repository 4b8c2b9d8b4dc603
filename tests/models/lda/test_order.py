import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.planted import as_matrix, planted_matrix
from topiclab.models.lda.fitting import fit_lda
from topiclab.models.lda.order import Arranged
from topiclab.text.words.matrix import TermMatrix


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_any_arrangement_gives_one_matrix_and_one_fit(seed):
    # Three words from few: many documents are identical.
    matrix = planted_matrix(3, documents=60, length=3, words=40, seed=seed)[0]
    rows = np.random.default_rng(seed).permutation(60)
    other = TermMatrix(matrix.counts[rows], matrix.words, matrix.rows, {})
    first, second = Arranged.of(matrix), Arranged.of(other)
    assert (first.matrix.counts != second.matrix.counts).nnz == 0
    one, two = (order.restored(fit_lda(order.matrix, 2)) for order in (first, second))
    assert (one.lengths == matrix.counts.sum(axis=1)).all()
    assert (one.theta[rows] == two.theta).all()
    assert (one.phi == two.phi).all()


def test_texts_tell_apart_documents_with_the_same_counts():
    matrix = as_matrix([[1, 2]] * 3)
    assert list(Arranged.of(matrix).places) == [0, 0, 0]
    places = Arranged.of(matrix, texts=["a", "b", "a"]).places
    assert places[0] == places[2] != places[1]
    assert list(Arranged.of(matrix, texts=["b", "a", "a"]).places) == list(places[[1, 0, 2]])


def test_near_copies_come_last():
    copies = np.minimum(np.arange(40), 29)
    order = Arranged.of(planted_matrix(3, documents=40)[0], copies)
    assert sorted(copies[order.without_copies().rows]) == list(range(30))
