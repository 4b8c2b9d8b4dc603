import zipfile

import pandas as pd
from playwright.sync_api import expect

from tests.planted import themed_csv, themed_table

TRICKY = "**sport** <b>$x$</b> :red[=1]"


def download(page, name):
    with page.expect_download() as event:
        page.get_by_role("button", name=name).last.click()
    return event.value.path()


def test_train_explain_and_label_the_rest(dashboard, server, tmp_path):
    table = themed_table(length=8).replace({"label": {"sport": TRICKY}})
    truth = table["label"].tolist()
    table.loc[150:, "label"] = ""
    small = {"epochs": 10, "dimensions": 16, "units": 8, "topics": 4}
    page = dashboard.open("classify", server.project(table, classify=small))
    dashboard.click("Train and test")
    expect(page.get_by_text("was predicted correctly for")).to_be_visible()
    expect(page.locator(".ytick", has_text="**sport** <b>$x$")).to_be_visible()
    expect(page.get_by_text("LDA-padded BiLSTM: validation")).to_be_visible()
    with zipfile.ZipFile(download(page, "Download the model")) as archive:
        assert "classifier/classifier.npz" in archive.namelist()

    page.get_by_role("tab", name="Try a text").click()
    page.get_by_label("Type or paste a text").fill("the referee, the goal")
    dashboard.click("Predict its label")
    expect(page.get_by_text("Predicted: **sport** <b>$x$</b>")).to_be_visible()
    expect(page.locator("span[title]", has_text="referee").first).to_be_visible()
    expect(page.get_by_text("padded with 4 words of its main topic")).to_be_visible()

    page.get_by_role("tab", name="Label the rest").click()
    assert pd.read_csv(download(page, "Download labels"))["label"].tolist() == truth[150:]
    page.locator("input[type=file]").set_input_files(themed_csv(tmp_path, documents=8, seed=1))
    expect(page.get_by_role("button", name="Download labels")).to_have_count(2)
    assert pd.read_csv(download(page, "Download labels"))["label"].tolist() == truth[:8]


def test_curves_are_live_and_training_can_be_cancelled(dashboard, server):
    slow = {"epochs": 100, "length": 200, "models": "paper"}
    page = dashboard.open("classify", server.project(themed_table(), classify=slow))
    dashboard.click("Train and test")
    expect(page.get_by_text("LDA-padded BiLSTM: validation")).to_be_visible()
    dashboard.click("Cancel")
    expect(page.get_by_role("button", name="Train and test")).to_be_visible()


def test_a_corpus_without_labels_says_what_to_add(dashboard, server):
    page = dashboard.open("classify", server.project(themed_table()[["text"]]))
    expect(page.get_by_text("No column looks like labels")).to_be_visible()
