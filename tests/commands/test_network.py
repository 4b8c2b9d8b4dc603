import json
import os
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

from tests.planted import THEMES, themed_csv
from topiclab.cli import main


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_files_agree_with_each_other_and_with_the_themes(tmp_path, language):
    out = tmp_path / "结果"
    assert main(["network", str(themed_csv(tmp_path, language)), "--out", str(out)]) == 0
    summary = json.loads((out / "summary.json").read_bytes())
    nodes, edges = pd.read_csv(out / "nodes.csv"), pd.read_csv(out / "edges.csv")
    groups = nodes.groupby("community")["word"].agg(set)
    assert groups.index.tolist() == [1, 2, 3, 4]
    themes = [set(words.split()) for words in THEMES[language].values()]
    assert all(any(group <= theme for theme in themes) for group in groups)

    graph = nx.from_pandas_edgelist(edges, edge_attr="weight")
    assert summary["communities"] == 4
    assert summary["modularity"] == pytest.approx(nx.community.modularity(graph, groups))
    assert edges["documents"].min() >= round(summary["min_support"] * summary["documents"])
    gephi = nx.read_gexf(out / "network.gexf", relabel=True)
    assert set(map(frozenset, gephi.edges)) == set(map(frozenset, graph.edges))
    assert dict(gephi.nodes(data="community")) == nodes.set_index("word")["community"].to_dict()
    assert nodes["word"][0] in (out / "network.html").read_text("utf-8")


def test_the_same_seed_gives_the_same_files_in_any_process(tmp_path):
    file = themed_csv(tmp_path, length=5)
    for name in "12":
        command = [sys.executable, "-m", "topiclab", "network", file, "--out", tmp_path / name]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": name})
    first, second = ({p.name: p.read_bytes() for p in (tmp_path / n).iterdir()} for n in "12")
    assert len(first) == 8  # With the ledger.
    assert first == second


@pytest.mark.parametrize(
    ("support", "said"),
    [
        ("0.9", "the network is empty"),
        ("5", "min_support cannot be 5"),
        ("0", "cannot be 0"),
        ("nan", "cannot be nan"),
    ],
)
def test_a_bad_support_is_a_message(tmp_path, capsys, support, said):
    arguments = [str(themed_csv(tmp_path)), "--out", str(tmp_path), "--min-support", support]
    assert main(["network", *arguments]) == 1
    assert said in capsys.readouterr().err
    assert not (tmp_path / "summary.json").exists()
