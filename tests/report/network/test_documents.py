import numpy as np
import pytest
from scipy.sparse import csr_array

from topiclab.report.network.documents import excerpt, rows_with
from topiclab.text.words.matrix import TermMatrix


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Start the Arts fund", "art", ("Start the ", "Arts", " fund")),
        ("Learn C++ now", "c++", ("Learn ", "C++", " now")),
        ("Two mice", "mouse", ("", "", "Two mice")),
        ("一" * 30 + "火箭" + "二" * 30, "火箭", ("…" + "一" * 28, "火箭", "二" * 28 + "…")),
    ],
)
def test_an_excerpt_surrounds_the_word(text, word, expected):
    assert excerpt(text, word) == expected


def test_rows_are_corpus_positions_with_the_heaviest_user_first():
    matrix = TermMatrix(csr_array([[1, 0], [0, 1], [3, 1]]), ["a", "b"], np.array([2, 5, 9]), {})
    assert [rows.tolist() for rows in rows_with(matrix, np.array([1, 0]))] == [[5, 9], [9, 2]]
