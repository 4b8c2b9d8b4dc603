import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.reading import choose, enter, fitted, opened, saved, tab
from tests.planted import themed_table
from topiclab.workspace.edits import named_topics


def test_type_a_k_then_name_merge_undo_and_refit(dashboard, server):
    project = server.project(themed_table())
    page = dashboard.open("topics", project)
    expect(page.get_by_text("There are no topics yet")).to_be_visible()
    page.get_by_role("spinbutton").fill("4")
    page.keyboard.press("Enter")
    frame = page.frame_locator("iframe")
    expect(frame.locator("circle.dot")).to_have_count(4)

    tab(dashboard, "Read and name")
    enter(dashboard, "Name", "My first")
    expect(page.locator(".gtitle")).to_have_text("1. My first")
    choose(dashboard, "Merge with", re.compile("^2"))
    expect(page.get_by_text("3 topics in 160 documents")).to_be_visible()
    tab(dashboard, "Overview")
    expect(frame.locator("text.txt")).to_have_text(["1", "3", "4"])
    frame.locator("select").select_option("1")
    expect(frame.locator(".bubble-tool")).to_contain_text("1. My first (50")
    with page.expect_download() as event:
        frame.get_by_role("button", name="SVG").click()
    assert "1. My first" in event.value.path().read_text("utf-8")
    dashboard.click("Undo")
    expect(frame.locator("circle.dot")).to_have_count(4)

    word = named_topics(project.study()).top_words[0][0]
    dashboard.open("topics", project)
    tab(dashboard, "Read and name")
    expect(page.locator(".gtitle")).to_have_text("1. My first")
    choose(dashboard, "Words to drop", word)
    dashboard.click("Drop and refit")
    page.get_by_text("Names from an earlier model may fit these topics: 1").click()
    refit = named_topics(project.study())
    assert (refit.topics.k, word in refit.topics.words, "My first" in refit.names) == (
        4,
        False,
        False,
    )
    dashboard.click("Use these names")
    expect(page.get_by_role("button", name="Use these names")).to_have_count(0)
    assert "My first" in named_topics(project.study()).names
    dashboard.click("Undo")
    dashboard.click("Undo")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert word in named_topics(project.study()).topics.words


def test_browse_documents_and_try_a_new_text(dashboard, server, tmp_path):
    table = themed_table("zh")
    project = fitted(server, table)
    page = dashboard.open("documents", project)
    choose(dashboard, "Field", "label")
    choose(dashboard, "Values", "food")
    expect(page.get_by_text("Documents found: 40")).to_be_visible()
    expect(page.get_by_text("label: food")).to_have_count(1)
    page.get_by_role("textbox", name="Search").fill("火箭")
    page.keyboard.press("Enter")
    count = table.query("label == 'food'")["text"].str.contains("火箭").sum()
    expect(page.get_by_text(f"Documents found: {count}", exact=True)).to_be_visible()

    assert len(pd.read_csv(saved(page, "Download them", tmp_path))) == count

    dashboard.go("Topics")
    tab(dashboard, "New text")
    page.get_by_label("Paste a text").fill("银行的贷款利率和基金")
    dashboard.click("Find its topics")
    named = named_topics(project.study())
    money = named.labels[named.topics.phi[:, named.topics.words.index("银行")].argmax()]
    expect(page.get_by_title(money, exact=True)).to_have_text(["银行", "贷款", "利率", "基金"])


def test_bars_match_their_axis_and_lambda_follows_the_keyboard(dashboard, server):
    project = fitted(server, themed_table()[lambda t: (t["label"] != "space") | (t.index < 40)])
    topics = named_topics(project.study()).topics
    frame = dashboard.open("topics", project).frame_locator("iframe")
    counted = dict(zip(topics.words, topics.word_counts.tolist(), strict=True))

    def check():
        dashboard.page.wait_for_timeout(2500)  # The bars move for two seconds.
        tick = frame.locator(".xaxis .tick").last
        scale = float(tick.text_content()) / tick.evaluate("t => t.transform.baseVal[0].matrix.e")
        bars = frame.locator(".bar-totals").evaluate_all(
            "bars => bars.map(bar => [bar.__data__.Term, bar.width.baseVal.value])"
        )
        for word, width in bars:
            assert width * scale == pytest.approx(counted[word], rel=0.05, abs=1.5)

    check()
    frame.locator("select").select_option("4")
    check()
    frame.locator("#vis-lambda").press("Home")
    expect(frame.locator("#vis-lambda-value")).to_have_text("0")
    check()


def test_names_typed_one_after_another_are_all_kept(dashboard, server):
    project = fitted(server, themed_table())
    page = dashboard.open("topics", project)
    table = page.get_by_test_id("data-grid-canvas")
    table.scroll_into_view_if_needed()
    box = table.bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 52)
    page.mouse.click(box["x"] + 150, box["y"] + 52, delay=100)
    page.wait_for_timeout(400)
    for name in ("one", "two", "three"):
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(name)
        page.keyboard.press("Enter")
        page.wait_for_timeout(400)
    dashboard.settle()
    assert named_topics(project.study()).names[:3] == ["one", "two", "three"]


def test_a_double_click_hides_one_topic(dashboard, server):
    project = fitted(server, themed_table())
    page = dashboard.open("topics", project)
    tab(dashboard, "Read and name")
    page.get_by_role("button", name="Hide").dblclick(delay=150)
    expect(page.get_by_text("3 topics in 160 documents")).to_be_visible()
    dashboard.settle()
    assert named_topics(project.study()).edits.hidden == (1,)


def test_a_list_stays_open_when_something_above_it_grows(dashboard, server):
    page = dashboard.open("topics", fitted(server, themed_table()))
    tab(dashboard, "Read and name")
    opened(dashboard, "Words to drop")
    page.locator("h1").evaluate("title => title.style.height = '200px'")
    page.wait_for_timeout(500)
    expect(page.get_by_role("option").first).to_be_visible()
