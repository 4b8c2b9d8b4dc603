from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.models.classify.examples import corpus_of, distinct
from topiclab.errors import TopicLabError
from topiclab.models.classify import split as split_module
from topiclab.models.classify.labels import label_column, read_labels
from topiclab.models.classify.settings import ClassifySettings
from topiclab.models.classify.split import split_examples
from topiclab.text.corpus import Corpus
from topiclab.text.words.tokens import tokenize


def split_of(texts, labels, seed=0, **settings):
    corpus = corpus_of(texts, labels)
    settings = ClassifySettings(**{"label_column": "label", **settings})
    return split_examples(corpus, tokenize(corpus), settings, seed)


@given(st.lists(st.integers(5, 60), min_size=2, max_size=5), st.integers(0, 99))
def test_each_class_is_split_eight_to_two_into_parts_that_share_nothing(sizes, seed):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    split = split_of(distinct(len(labels)), labels.astype(str), seed)
    parts = split.training, split.validation, split.test
    assert sorted(np.concatenate(parts)) == list(range(len(labels)))
    assert np.abs(np.bincount(labels[split.test]) - 0.2 * np.array(sizes)).max() <= 0.5
    assert all(set(labels[part]) == set(labels) for part in parts)


@pytest.mark.parametrize("seed", range(3))
def test_copies_of_a_text_are_one_example_however_they_are_typed(seed):
    texts = distinct(40)
    copies = [*texts, *(f" {x.upper()}!! " for x in texts), *(f"{x} http://t.cn/a" for x in texts)]
    split = split_of(copies, ["a", "b"] * 60, seed)
    used = np.concatenate([split.training, split.validation, split.test])
    assert sorted(used % 40) == list(range(40))
    assert "repeat another's words: 80" in str(split.notes[0])


def test_the_passages_of_a_document_stay_in_one_part():
    origins = np.arange(120) // 4
    corpus = replace(corpus_of(distinct(120), (origins % 2).astype(str)), origins=tuple(origins))
    split = split_examples(corpus, tokenize(corpus))
    parts = split.training, split.validation, split.test
    assert [len(set(origins[part])) for part in parts] == [20, 4, 6]
    assert [len(part) for part in parts] == [80, 16, 24]
    assert split.independent == 0.25


def test_a_text_with_different_labels_takes_the_commonest():
    texts = ["same words"] * 3 + distinct(20)
    split = split_of(texts, ["a", "b", "b"] + ["a", "b"] * 10)
    used = set(np.concatenate([split.training, split.validation, split.test]))
    assert used & {0, 1, 2} == {1}
    assert "different labels: 1" in str(split.notes[-1])


def test_labels_are_read_as_people_type_them():
    typed = ["Good", " good", "Good ", "ＧＯＯＤ", "bad", "bad", "", " ", "NA", "#N/A", "None"] * 2
    classes, labels, notes = read_labels(pd.Series(typed, name="label"))
    assert classes == ["bad", "Good", "None"]
    assert labels[:11].tolist() == [1, 1, 1, 1, 0, 0, -1, -1, -1, -1, 2]
    assert [str(note) for note in notes] == [
        "Read as having no label: #N/A, NA.",
        "Read as one class: Good = good = ＧＯＯＤ.",
    ]


def test_numbers_are_classes_in_numeric_order():
    classes, labels, _ = read_labels(pd.Series(["10", "2", "2", "2.0", "-1", "0"] * 2, name="n"))
    assert classes == ["-1", "0", "2", "10"]
    assert labels[:6].tolist() == [3, 2, 2, 2, 0, 1]


def test_the_label_column_is_guessed_by_its_name_and_values():
    fields = {"id": list(map(str, range(30))), "city": ["x", "y"] * 15, "情感": list("好中差") * 10}
    assert label_column(corpus_of(distinct(30), **fields), None) == "情感"
    del fields["情感"]
    assert label_column(corpus_of(distinct(30), **fields), None) == "city"
    assert label_column(corpus_of(distinct(30), **fields), "City ") == "city"
    with pytest.raises(TopicLabError, match="No column looks like labels"):
        label_column(corpus_of(distinct(30), id=fields["id"]), None)
    with pytest.raises(TopicLabError, match=r"no column “town”.*id, city"):
        label_column(corpus_of(distinct(30), **fields), "town")


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        ([""] * 30, "is empty"),
        (["yes"] * 20 + [""] * 10, "only one class, “yes”"),
        ([f"id{i}" for i in range(30)], "30 different values in 30 rows"),
        ([str(i // 2) for i in range(300)], "limit is 100 classes"),
        (["a"] * 27 + ["b"] * 3, r"two classes need at least 5.*b \(3\)"),
        (["good"] * 15 + ["bad"] * 14 + ["god"], r"fewer: god \(1\)\. Correct"),
    ],
)
def test_unusable_labels_are_refused_with_the_cause(labels, said):
    with pytest.raises(TopicLabError, match=said):
        split_of(distinct(len(labels)), labels)


def test_copies_and_wordless_rows_do_not_make_a_class_large_enough():
    texts = distinct(10) + ["again"] * 10 + ["!!!"] * 10
    with pytest.raises(TopicLabError, match=r"b \(1\)"):
        split_of(texts, ["a"] * 10 + ["b"] * 20)


def test_small_classes_can_be_left_out_without_becoming_unlabelled():
    labels = ["a"] * 2 + ["b"] * 10 + ["c"] * 10 + [""]
    split = split_of(distinct(23), labels, skip_small_classes=True)
    assert split.classes == ["b", "c"]
    assert split.labels.tolist() == [-1] * 2 + [0] * 10 + [1] * 10 + [-1]
    assert split.unlabelled.tolist() == [22]


def test_too_much_labelled_text_is_refused(monkeypatch):
    monkeypatch.setattr(split_module, "MOST_WORDS", 39)
    with pytest.raises(TopicLabError, match="have 40 words, and the limit is 39"):
        split_of(distinct(20), ["a", "b"] * 10)


def test_near_copies_stay_in_one_part():
    random = np.random.default_rng(0)
    words = [a + b + c for a in "bdfgklm" for b in ("ar", "ol", "un", "ir") for c in "kpxzvw"]
    originals = [list(random.choice(words, 25, replace=False)) for _ in range(40)]
    texts = [" ".join(text[copy:]) for text in originals for copy in range(3)]
    corpus = Corpus(texts, [None] * 120, pd.DataFrame({"label": list("aaabbb") * 20}))
    split = split_examples(corpus, tokenize(corpus))
    assert not set(split.test // 3) & set(np.concatenate([split.training, split.validation]) // 3)
    assert split.independent == pytest.approx(1 / 3)
