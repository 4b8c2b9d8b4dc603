import numpy as np
import pandas as pd
import pytest

from tests.made_topics import random_topics
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.view import name_topics
from topiclab.report.html import bundled
from topiclab.report.topics import ldavis


@pytest.mark.filterwarnings("ignore")
def test_the_data_is_what_pyldavis_prepares():
    import pyLDAvis

    topics = random_topics(5, words=400)
    ours = ldavis.ldavis_data(name_topics(topics))
    arrays = (topics.phi, topics.theta, topics.lengths, topics.words, topics.word_counts)
    theirs = pyLDAvis.prepare(*arrays, lambda_step=0.02, n_jobs=1, sort_topics=False).to_dict()
    for table, key in (("tinfo", ["Category", "Term"]), ("token.table", ["Topic", "Term"])):
        mine, reference = (
            pd.DataFrame(d[table]).set_index(key).sort_index() for d in (ours, theirs)
        )
        pd.testing.assert_frame_equal(
            mine, reference, check_like=True, check_dtype=False, atol=0.006
        )
    for column in ("x", "y", "Freq"):
        assert np.abs(ours["mdsDat"][column]) == pytest.approx(
            np.abs(theirs["mdsDat"][column]), abs=1e-4
        )


def test_every_patch_finds_its_place():
    script = bundled("pyLDAvis", "js/ldavis.v3.0.0.js")
    assert [old for old in ldavis._PATCHES if old not in script] == []


@pytest.mark.parametrize("hidden", [(2,), (1, 2)])
def test_names_arrive_as_text_and_hidden_topics_do_not(hidden):
    edits = Edits(names={3: "</script><b>", 2: "secret"}, hidden=hidden)
    page = ldavis.ldavis_page(name_topics(random_topics(3), edits))
    assert r"3. \u003c/script\u003e" in page
    assert "secret" not in page
