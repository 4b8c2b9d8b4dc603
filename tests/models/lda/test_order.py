import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.planted import as_matrix, planted_matrix
from topiclab.models.lda.fitting import fit_lda
from topiclab.models.lda.order import CanonicalOrder
from topiclab.text.words.matrix import TermMatrix


def rearranged(matrix, seed):
    """The same documents and words in another order, and where each row and column came from."""
    random = np.random.default_rng(seed)
    rows, columns = (random.permutation(size) for size in matrix.counts.shape)
    words = [matrix.words[column] for column in columns]
    return TermMatrix(matrix.counts[rows][:, columns], words, matrix.rows, {}), rows, columns


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 1000))
def test_any_arrangement_gives_one_matrix_and_one_fit(seed):
    # Three words from few: many documents are identical.
    matrix = planted_matrix(3, documents=60, length=3, words=40, seed=seed)[0]
    other, rows, columns = rearranged(matrix, seed)
    first, second = CanonicalOrder.of(matrix), CanonicalOrder.of(other)
    assert first.matrix().words == second.matrix().words
    assert (first.matrix().counts != second.matrix().counts).nnz == 0
    one, two = (order.restored(fit_lda(order.matrix(), 2)) for order in (first, second))
    assert one.words == matrix.words
    assert (one.word_counts == matrix.counts.sum(axis=0)).all()
    assert (one.theta[rows] == two.theta).all()
    assert (one.phi[:, columns] == two.phi).all()


def test_vectors_tell_apart_documents_with_the_same_counts():
    matrix, vectors = as_matrix([[1, 2]] * 3), np.array([[1, 0], [0, 1], [1, 0]], np.float16)
    assert list(CanonicalOrder.of(matrix).places) == [0, 0, 0]
    order, swapped = CanonicalOrder.of(matrix, vectors), vectors[[1, 0, 2]]
    assert order.places[0] == order.places[2] != order.places[1]
    assert (swapped[CanonicalOrder.of(matrix, swapped).documents] == vectors[order.documents]).all()
