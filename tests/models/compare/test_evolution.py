from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.made_topics import topics_of
from tests.planted import themed_table
from topiclab.errors import TopicLabError
from topiclab.models.compare.evolution import Evolution, Stage
from topiclab.models.topics.view import name_topics
from topiclab.report.compare.evolution import (
    cautions,
    event_counts,
    event_table,
    headline,
    sankey_figure,
)
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.steps.compare import EVOLUTION
from topiclab.workspace.study import Study


def stage(label, *names):
    phi = np.array([[letter in name for letter in "abcdefg"] for name in names], float)
    return Stage(label, 10, phi / phi.sum(1, keepdims=True), np.full(5, 0.2), list(names))


def test_all_five_events_are_told_apart():
    stages = [stage("then", "a", "bc", "d", "e", "f"), stage("now", "a", "b", "c", "de", "g")]
    evolution = Evolution(stages, np.full(7, 1 / 7))
    events = event_table(evolution, 0.35)[["event", "from_topic", "to_topic"]]
    assert events.to_numpy().tolist() == [
        ["continuation", "a", "a"],
        ["split", "bc", "b"],
        ["split", "bc", "c"],
        ["merge", "d", "de"],
        ["merge", "e", "de"],
        ["death", "f", ""],
        ["birth", "", "g"],
    ]
    assert headline(evolution, 0.35).endswith("births: 1; deaths: 1; splits: 1; mergers: 1.")
    named = name_topics(topics_of(np.eye(5), stages[0].phi))
    assert (
        sum(
            t.type == "scatter" and t.fill == "toself"
            for t in sankey_figure(named, evolution, 0.35).data
        )
        == 5
    )


def test_a_planted_theme_dies_and_another_is_born():
    table = themed_table(documents=240)
    early = table["date"] < "2015"
    table = pd.concat(
        [table[early & (table["label"] != "space")], table[~early & (table["label"] != "food")]]
    )
    study = Study.of(sources_of(table)).replace(k=4, trends={"breaks": ["2015"], "stage_topics": 3})
    events = event_table(study.get(EVOLUTION), 0.35)
    assert events["event"].tolist() == ["continuation", "continuation", "death", "birth"]
    assert events["to_topic"].iloc[3].split(",")[0] in " ".join(
        table.query("label == 'space'")["text"]
    )
    with pytest.raises(TopicLabError, match="one stage"):
        study.replace(trends={"breaks": ["1990"]}).get(EVOLUTION)


def test_a_link_in_both_a_split_and_a_merger_counts_in_both():
    stages = [stage("then", "ab", "c", "e", "f", "g"), stage("now", "a", "bc", "e", "f", "g")]
    stages[1].phi[1] = [0, 0.8, 0.2, 0, 0, 0, 0]
    stages[0].phi[1] = [0, 0.2, 0.3, 0.5, 0, 0, 0]
    stages[0].phi[0] = [0.4, 0.6, 0, 0, 0, 0, 0]
    evolution = Evolution(stages, np.full(7, 1 / 7))
    events = event_table(evolution, 0.1)["event"].tolist()
    assert (events.count("split"), events.count("merge")) == (2, 2)
    assert headline(evolution, 0.1).endswith("splits: 1; mergers: 1.")


def test_an_event_that_does_not_beat_shuffled_dates_is_none():
    stages = [stage("then", "a", "bc", "d", "e", "f"), stage("now", "a", "b", "c", "de", "g")]
    no = np.zeros(5, bool)
    evolution = Evolution([replace(each, new=no, ends=no) for each in stages], np.full(7, 1 / 7))
    assert set(event_table(evolution, 0.35)["event"]) == {"continuation", "unclear"}
    assert "no topic is born" in headline(evolution, 0.35)
    assert "stages are small" in cautions(evolution)[0]


def test_random_dates_give_no_event_and_stages_have_the_models_topics():
    table = themed_table(documents=240)
    table["date"] = np.random.default_rng(0).permutation(table["date"])
    evolution = Study.of(sources_of(table)).replace(k=12, trends={"stages": 3}).get(EVOLUTION)
    assert [len(each.names) for each in evolution.stages] == [12] * 3
    assert not any(event_counts(evolution, 0.25).values())


def test_the_order_of_rows_changes_nothing_even_where_reposts_have_other_dates():
    table = themed_table(documents=120)
    table = pd.concat([table, table.iloc[:30].assign(date="2019-06-15")])
    one, other = (
        event_table(
            Study.of(sources_of(rows)).replace(k=6, trends={"stages": 2}).get(EVOLUTION), 0.25
        )
        for rows in (table, table.iloc[::-1])
    )
    assert one.equals(other)
