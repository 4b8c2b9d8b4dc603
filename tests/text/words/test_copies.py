import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from tests.planted import planted_matrix, themed_table
from topiclab.text.words.copies import Copies, near_copies


def counted(documents, words=2000):
    return csr_array(np.array([np.bincount(each, minlength=words) for each in documents], np.int32))


def reposted(random, originals=200, copies=80, length=30, changed=3):
    """Random documents, then copies with a few words changed; and the original of each."""
    documents = random.integers(2000, size=(originals, length))
    sources = random.integers(originals, size=copies)
    edited = documents[sources]
    edited[:, :changed] = random.integers(2000, size=(copies, changed))
    return counted([*documents, *edited]), np.append(np.arange(originals), sources)


def together(groups):
    return groups[:, None] == groups


@pytest.mark.parametrize(("length", "changed"), [(30, 0), (30, 4), (10, 1), (4, 0)])
def test_copies_join_their_originals_and_nothing_else(length, changed):
    counts, truth = reposted(np.random.default_rng(0), length=length, changed=changed)
    groups = near_copies(counts)
    assert (together(groups) == together(truth)).all()
    assert Copies(groups).count == 80


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_the_order_of_rows_and_columns_changes_no_group(seed):
    random = np.random.default_rng(seed)
    counts, _ = reposted(random, length=12, changed=3)  # On the very edge of being alike.
    rows, columns = map(random.permutation, counts.shape)
    reordered = near_copies(counts[rows][:, columns])
    assert (together(reordered) == together(near_copies(counts)[rows])).all()


def test_short_texts_of_common_words_are_no_copies():
    random = np.random.default_rng(0)
    titles = [random.choice(30, 3, replace=False) for _ in range(2000)]
    assert Copies(near_copies(counted(titles))).count == 0


def test_texts_on_one_narrow_subject_are_no_copies():
    themed = csr_array(CountVectorizer().fit_transform(themed_table()["text"]))
    assert Copies(near_copies(themed)).count == 0
    assert Copies(near_copies(planted_matrix(4)[0].counts)).count == 0


def test_one_text_may_be_half_of_the_corpus():
    random = np.random.default_rng(0)
    documents = [*random.integers(2000, size=(100, 8)), *[np.arange(8)] * 100]
    assert Copies(near_copies(counted(documents))).count == 99


def test_empty_documents_stand_alone():
    assert near_copies(csr_array((3, 5), dtype=np.int32)).tolist() == [0, 1, 2]
