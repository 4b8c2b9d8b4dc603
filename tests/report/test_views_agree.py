"""After any edits, every view and export gives each document the same topic, and the same counts."""

import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from tests.made_topics import corpus_of, random_topics
from tests.planted import as_matrix
from topiclab.models.bert.layout import Layout
from topiclab.models.compare.comparison import between_groups
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.view import name_topics
from topiclab.report.bert.figures import text_map
from topiclab.report.bert.sentences import cluster_table, headline
from topiclab.report.compare.sentences import readable_verdicts, verdict_table
from topiclab.report.export.findings import Findings
from topiclab.report.topics.figures import size_figure
from topiclab.report.topics.found import found_figure, found_table
from topiclab.report.topics.highlight import share_legend
from topiclab.report.topics.ldavis import ldavis_data
from topiclab.report.topics.sentences import describe_topics
from topiclab.report.topics.tables import topic_table

K, DOCUMENTS = 6, 40
TOPICS, ROWS = random_topics(K, DOCUMENTS), np.arange(DOCUMENTS)
CORPUS, MATRIX = corpus_of([None] * DOCUMENTS, side=ROWS % 2), as_matrix(np.ones((DOCUMENTS, 60)))
NUMBER = st.integers(1, K)
STEP = st.tuples(
    st.sampled_from(["merge", "split", "hide", "show", "name", "clear"]), NUMBER, NUMBER
)


def edited(steps):
    edits = Edits()
    for kind, one, other in steps:
        edits = {
            "merge": edits.merged([one, other]),
            "split": edits.split(one),
            "hide": edits.hiding(one),
            "show": edits.hiding(one, False),
            "name": edits.renamed(one, f"name {other}"),
            "clear": edits.renamed(one, ""),
        }[kind]
    return edits


@given(st.lists(STEP, max_size=8))
def test_every_view_agrees(steps):
    named = name_topics(TOPICS, edited(steps))
    summed = np.column_stack(
        [TOPICS.theta[:, np.subtract(m, 1)].sum(axis=1) for m in named.members]
    )
    main, shown = summed.argmax(axis=1), len(named.shown)
    counts = np.bincount(main, minlength=len(named.members))

    findings = Findings(CORPUS, MATRIX, named)
    findings.documents.write_csv(file := io.BytesIO())
    documents = pd.read_csv(io.BytesIO(file.getvalue()))
    assert documents["topic"].tolist() == [named.numbers[topic] for topic in main]
    assert documents["name"].tolist() == [named.names[topic] for topic in main]
    assert topic_table(named)["documents"].tolist() == counts.tolist()
    assert findings.summary()["k"] == len(counts)
    listed = found_table(named, CORPUS, ROWS)["Main topic"].str.removesuffix(" (hidden)")
    assert listed.tolist() == [named.labels[topic] for topic in main]
    bars = np.multiply(found_figure(named, ROWS).data[0].x, DOCUMENTS).round()
    assert bars.tolist() == sorted(counts[counts > 0], reverse=True)
    for shares, topic in zip(named.topics.theta, main, strict=True):
        assert share_legend(named, shares).striptags().startswith(named.labels[topic])

    each_alone = Layout(
        ROWS, ROWS, np.ones(DOCUMENTS), ROWS, np.random.default_rng(0).random((DOCUMENTS, 2))
    )
    clusters = cluster_table(named, each_alone, CORPUS.texts).sort_values("cluster")
    assert clusters["topic"].tolist() == main.tolist()
    on_the_map = [len(trace.x) for trace in text_map(named, each_alone, CORPUS.texts).data]
    assert on_the_map == [count for count in counts[named.shown] if count]

    groups = between_groups(named.topics, CORPUS, TrendSettings(group_column="side"))
    assert verdict_table(named, groups)["topic"].tolist() == named.numbers
    assert len(readable_verdicts(named, groups)) == len(size_figure(named).data[0].y) == shown
    assert len(ldavis_data(named)["topic.order"]) == shown
    assert describe_topics(named).startswith(f"{shown} topics")
    assert f"these {shown} topics" in headline(named, np.ones(len(counts)))
