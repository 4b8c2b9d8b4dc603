import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topiclab.models.network import communities
from topiclab.models.network.communities import Graph
from topiclab.models.network.links import Links
from topiclab.progress import silent


def graph_of(edges, weights=None):
    pairs = np.array(sorted(map(sorted, edges)))
    return Graph(Links(pairs, np.ones(len(pairs)) if weights is None else weights, 1))


@st.composite
def graphs(draw):
    seed = draw(st.integers(0, 1000))
    edges = nx.gnm_random_graph(draw(st.integers(2, 30)), draw(st.integers(1, 60)), seed).edges
    return graph_of(edges, np.random.default_rng(seed).uniform(0.1, 1, len(edges)))


def test_two_triangles_and_a_bridge_by_hand():
    graph = graph_of(nx.barbell_graph(3, 0).edges)
    for found in (communities.louvain(graph, 3, 0, silent)[0], communities.fast_newman(graph)):
        assert found.labels.tolist() == [0, 0, 0, 1, 1, 1]
        assert found.shares == pytest.approx([3 / 7 - 1 / 4] * 2)


@given(graphs())
def test_the_kept_restart_has_the_highest_modularity_as_networkx_counts_it(graph):
    runs = communities.louvain(graph, 4, 0, silent)
    for run in runs:
        groups = [np.flatnonzero(run.labels == label).tolist() for label in range(run.k)]
        assert run.modularity == pytest.approx(nx.community.modularity(graph.nx, groups))
        assert run.modularity <= runs[0].modularity + 1e-9
        assert list(map(len, groups)) == sorted(map(len, groups), reverse=True)


@given(graphs())
def test_fast_newman_is_that_of_networkx(graph):
    expected = graph.partition(nx.community.greedy_modularity_communities(graph.nx, "weight"))
    assert communities.fast_newman(graph).labels.tolist() == expected.labels.tolist()


@given(graphs())
def test_betweenness_is_that_of_networkx(graph):
    expected = list(nx.betweenness_centrality(graph.nx).values())
    assert communities.betweenness(graph, 0) == pytest.approx(expected)


def test_betweenness_from_a_sample_of_sources_is_near(monkeypatch):
    graph = graph_of(nx.barabasi_albert_graph(300, 2, seed=0).edges)
    exact = communities.betweenness(graph, 0)
    monkeypatch.setattr(communities, "_PATH_WORK", 150 * len(graph.ends))
    assert 0 < np.abs(communities.betweenness(graph, 0) - exact).max() < 0.03


def test_chance_matches_a_random_graph_and_not_a_structured_one():
    def gain(edges):
        graph = graph_of(edges)
        found = communities.louvain(graph, 3, 0, silent)[0].modularity
        return found - communities.chance_modularity(graph, 0)

    assert abs(gain(nx.gnm_random_graph(200, 800, 0).edges)) < 0.04
    assert gain(nx.connected_caveman_graph(20, 10).edges) > 0.5
