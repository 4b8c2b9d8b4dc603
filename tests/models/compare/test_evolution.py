import numpy as np
import pandas as pd
import pytest

from tests.made_topics import topics_of
from tests.planted import themed_table
from topiclab.errors import TopicLabError
from topiclab.models.compare.evolution import Evolution, Stage
from topiclab.models.topics.view import name_topics
from topiclab.report.compare.evolution import event_table, headline, sankey_figure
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
