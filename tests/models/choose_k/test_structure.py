import numpy as np
import pytest

import topiclab
from tests.planted import as_matrix, planted_matrix
from topiclab.models.choose_k.structure import _swapped, beats_chance

WORDS = [
    a + b + c
    for a in ("ba", "ke", "mi", "zo", "tu")
    for b in "lmnprstv"
    for c in ("ak", "ox", "um", "ik", "ep", "ud")
]
ZIPF = 1 / np.arange(5, 5 + len(WORDS)) / np.sum(1 / np.arange(5, 5 + len(WORDS)))


@pytest.mark.parametrize(("documents", "length"), [(60, 30), (150, 5)])
def test_random_words_seldom_beat_chance_and_planted_topics_do(documents, length):
    noise = np.random.default_rng(0).multinomial(length, ZIPF, (30, documents))
    assert sum(beats_chance(as_matrix(counts).counts) for counts in noise) <= 2
    planted = (planted_matrix(3, documents, length, seed=seed)[0] for seed in range(5))
    assert all(beats_chance(matrix.counts) for matrix in planted)


def test_a_shuffle_keeps_both_margins_and_repeats_no_word():
    documents, words = planted_matrix(3, documents=40)[0].counts.nonzero()
    swapped = _swapped(documents, words.astype(np.int64), np.random.default_rng(0))
    assert (np.bincount(swapped) == np.bincount(words)).all()
    assert len(set(zip(documents, swapped, strict=True))) == len(words)
    assert (swapped != words).mean() > 0.1


def test_near_copies_of_random_words_are_no_topics_and_are_counted():
    random = np.random.default_rng(0)
    texts = [random.choice(WORDS, 30, p=ZIPF) for _ in range(300)]
    texts += [[*texts[row][2:], *random.choice(WORDS, 2)] for row in random.integers(20, size=90)]
    found = topiclab.analyze([" ".join(text) for text in texts], method="lda", sweep={"k_max": 6})
    assert (found.summary["verdict"], found.summary["near_copies"]) == ("none", 90)
