from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.models.classify.examples import QUICK, texts_of
from tests.planted import THEMES, themed_table
from topiclab.models.classify.padding import Padder, fit_padder
from topiclab.models.classify.settings import LENGTH_CAP, PADDINGS
from topiclab.models.classify.vectors import FIRST_WORD, vocabulary, word_vectors

WORDS = ["not", "goal", "coach", "soup", "oven"]
PHI = np.array([[0.3, 0.67, 0.02, 0.01], [0.01, 0.02, 0.67, 0.3]], np.float32)
PADDER = Padder(WORDS, 7, WORDS[1:], PHI, 0.1, seed=0)


def padded(text, padding, padder=PADDER):
    names = ["_", "?", *padder.words]
    return " ".join(names[number] for number in padder.inputs(texts_of([text]), padding)[0])


@pytest.mark.parametrize(
    ("text", "padding", "expected"),
    [
        ("not goal", "lda", "not goal coach goal soup oven coach"),
        ("oven zebra oven", "lda", "oven ? oven soup oven coach goal"),
        ("not goal", "zeros", "not goal _ _ _ _ _"),
        ("not goal soup", "repetition", "not goal soup not goal soup not"),
        ("not not not goal goal oven oven oven soup", "lda", "not not not oven oven oven soup"),
    ],
)
def test_padding_by_hand(text, padding, expected):
    assert padded(text, padding) == expected


def test_random_padding_draws_words_and_differs_between_texts():
    one, other = padded("goal", "random").split(), padded("soup", "random").split()
    assert set(one + other) <= set(WORDS)
    assert one[1:] != other[1:]


@given(
    st.lists(st.lists(st.sampled_from([*WORDS, "zebra"]), min_size=1), min_size=1, max_size=5),
    st.sampled_from(PADDINGS),
)
def test_a_text_is_padded_alike_alone_and_among_others(documents, padding):
    texts = [" ".join(words) for words in documents]
    together = PADDER.inputs(texts_of(texts), padding)
    assert together.shape == (len(texts), 7)
    assert together[-1].tolist() == PADDER.inputs(texts_of(texts[-1:]), padding)[0].tolist()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_text_is_padded_with_its_planted_topic_and_keeps_its_stop_words(language):
    negation = {"en": "not", "zh": "不"}[language]
    texts = texts_of(f"{negation}, " + themed_table(language)["text"])
    padder = fit_padder(texts, list(vocabulary(texts.tokens)), QUICK.replace(length=10), 0)
    food = THEMES[language]["food"].split()
    first, *rest = padded(f"{negation}, {food[0]}", "lda", padder).split()
    assert first == negation
    assert set(rest) <= set(food)


def test_the_length_covers_nine_texts_in_ten_up_to_the_cap():
    for longest, expected in ((11, 10), (1001, LENGTH_CAP)):
        texts = texts_of(["word " * n for n in np.linspace(1, longest, 11, dtype=int)])
        assert fit_padder(texts, ["word"], QUICK, 0).length == expected


def test_word_vectors_put_words_of_one_topic_together():
    random = np.random.default_rng(0)
    halves = [[f"x{a}{''.join(rest)}" for rest in product("dfghjk", repeat=3)] for a in "bc"]
    tokens = texts_of([" ".join(random.choice(halves[d % 2], 30)) for d in range(400)]).tokens
    counts = vocabulary(tokens)
    vectors = word_vectors(tokens, counts, 16, 0)[FIRST_WORD:]
    topic = np.array([word[1] for word in counts])
    likeness = vectors @ vectors.T - 99 * np.eye(len(counts))
    assert (topic[likeness.argmax(axis=1)] == topic).mean() > 0.95
