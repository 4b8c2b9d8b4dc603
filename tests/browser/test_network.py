from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard import Dashboard
from tests.planted import THEMES, themed_table
from topiclab.report.network.graph import network_html
from topiclab.workspace.steps.network import NETWORK
from topiclab.workspace.steps.topics import TOPICS

LABELS = "drawn.map(({text, x, y, w, h}) => ({text, x, y, w, h}))"


def graph_of(page):
    expect(page.frame_locator("iframe").get_by_role("status")).not_to_be_empty()
    return page.locator("iframe").element_handle().content_frame()


def test_from_the_graph_to_the_topics_and_back(dashboard, server):
    project = server.project(themed_table())
    page = dashboard.open("word_network", project)
    expect(page.get_by_text("48 words fall into 4 communities")).to_be_visible()
    graph = graph_of(page)
    frame = page.locator("iframe").bounding_box()
    assert frame["y"] + frame["height"] <= 768

    labels = graph.evaluate(LABELS)
    assert len(labels) == 48
    for a, b in combinations(labels, 2):
        assert (
            2 * abs(a["x"] - b["x"]) >= a["w"] + b["w"]
            or 2 * abs(a["y"] - b["y"]) >= a["h"] + b["h"]
        )
    positions = graph.evaluate("graph.getPositions()")
    graph.get_by_label("Zoom in").click()
    assert graph.evaluate("graph.getScale()") == pytest.approx(1.3)
    assert graph.evaluate("graph.getPositions()") == positions

    graph.get_by_label("Community").select_option(index=1)
    shown = {label["text"] for label in graph.evaluate(LABELS)}
    assert shown in [set(words.split()) for words in THEMES["en"].values()]
    spot = graph.evaluate("graph.canvasToDOM(drawn[0])")
    word = graph.evaluate("drawn[0].text")
    graph.locator("canvas").click(position=spot)
    expect(graph.locator("aside h2")).to_have_text(word)
    expect(graph.locator("mark").first).to_have_text(word)

    page.get_by_role("tab", name="Downloads").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Graph (HTML)").click()
    assert '"excerpts":[]' in Path(download.value.path()).read_text("utf-8")

    dashboard.click("Fit 4 topics")
    expect(page.get_by_role("heading", level=1)).to_have_text("Topics")
    assert project.record.settings.k == 4
    project.study().get(TOPICS)
    dashboard.go("Word network")
    page.get_by_role("tab", name="Against the topics").click()
    expect(page.get_by_text("one to one: 4 of 4")).to_be_visible()


def test_an_empty_network_is_explained_in_chinese_and_can_be_undone(browser, server):
    project = server.project(themed_table("zh"), network={"min_support": 0.9})
    with Dashboard(browser, server, "zh-CN") as dashboard:
        page = dashboard.open("word_network", project)
        expect(page.get_by_text("网络是空的")).to_be_visible()
        support = page.get_by_role("spinbutton", name="最小支持度")
        support.fill("")
        support.press("Enter")
        expect(page.get_by_text("分成 4 个社区")).to_be_visible()
        graph = graph_of(page)
        graph.get_by_label("查找词语").fill("火箭")
        graph.get_by_label("查找词语").press("Enter")
        expect(graph.locator("aside").get_by_role("button", name="卫星")).to_be_visible()


def test_words_and_documents_stay_text(dashboard, server):
    network = server.project(themed_table()).study().get(NETWORK)
    markup = "</script><img src=x onerror=document.title=1>[all]"
    marked = replace(network, nodes=network.nodes.assign(word=network.nodes["word"] + markup))
    page = dashboard.page
    page.set_content(network_html(marked, [[(markup, markup, markup)]] * 48))
    page.get_by_label("Find a word").fill("Rocket")
    page.get_by_label("Find a word").press("Enter")
    expect(page.locator("aside h2")).to_have_text("rocket" + markup)
    expect(page.locator("mark")).to_have_text(markup)
    assert (page.locator("img").count(), page.title()) == (0, "Word network")
