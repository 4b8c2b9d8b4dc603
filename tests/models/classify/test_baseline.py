import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.models.classify.examples import distinct, texts_of
from tests.planted import themed_table
from topiclab.models.classify.baseline import choose_ngrams, features, fit_baseline


def test_word_features_are_scikit_learns_tf_idf():
    texts = texts_of(themed_table(documents=60)["text"])
    ours = features(texts, [runs for runs in choose_ngrams(texts, 1) if runs.unit == "word"])
    reference = TfidfVectorizer(ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    theirs = reference.fit_transform(" ".join(texts.tokens.document(d)) for d in range(60))
    assert ours.shape == theirs.shape
    assert (ours @ ours.T).toarray() == pytest.approx((theirs @ theirs.T).toarray(), abs=1e-5)


def test_a_run_never_crosses_from_one_text_into_the_next():
    texts = texts_of(["red", "blue", "red", "blue"])
    sizes = {runs.n: len(runs.keys) for runs in choose_ngrams(texts, 1) if runs.unit == "word"}
    assert sizes == {1: 2, 2: 0, 3: 0}


@pytest.mark.parametrize(
    "phrases",
    [
        ("it is good", "it is not good", "it is not bad", "it is bad"),
        ("房间很好", "房间不好", "房间不差", "房间很差"),
        ("看完了😀", "看完了😡", "看完了[哈哈]", "看完了[怒]"),
    ],
)
def test_negations_and_emoji_decide(phrases):
    texts = texts_of([f"{phrases[i % 4]} {filler}" for i, filler in enumerate(distinct(80))])
    labels, rows = np.arange(80) % 2, np.arange(80)
    parts = texts.take(rows[:60]), labels[:60], texts.take(rows[60:]), labels[60:]
    model = fit_baseline(*parts, seed=0).model
    assert model.probabilities(texts_of(phrases)).argmax(axis=1).tolist() == [0, 1, 0, 1]


def test_texts_that_share_nothing_give_even_odds():
    texts = texts_of(list("甲乙丙丁戊己"))
    parts = texts.take(np.arange(4)), np.arange(4) % 2, texts.take(np.arange(4, 6)), np.arange(2)
    assert fit_baseline(*parts, seed=0).model.probabilities(texts) == pytest.approx(0.5)
