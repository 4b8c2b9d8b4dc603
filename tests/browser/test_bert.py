from playwright.sync_api import expect

from tests.encoders import real_encoder, short_table


def test_from_the_estimate_to_pyldavis_and_the_comparison(dashboard, server):
    real_encoder()
    table = short_table()
    table["text"] += " <kbd>$x$</kbd> %{y}"
    project = server.project(table, k=3, bert={"compare_up_to": 3})
    page = dashboard.open("short_texts", project)
    expect(page.get_by_text("different texts with sentence-transformers")).to_be_visible()
    dashboard.click("Find topics with BERT-LDA")
    expect(page.get_by_text("BERT-LDA finds 3 topics in 150 texts")).to_be_visible()

    points = page.locator(".scatterlayer .point")
    expect(points).to_have_count(150)
    points.first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("<kbd>$x$</kbd>")

    page.get_by_role("tab", name="Topics").click()
    expect(page.frame_locator("iframe").locator("circle.dot")).to_have_count(3)
    expect(page.get_by_text("Typical documents")).to_be_visible()

    page.get_by_role("tab", name="Clusters").click()
    expect(page.get_by_text("the most central first")).to_be_visible()
    expect(page.locator("td", has_text="<kbd>$x$</kbd>").first).to_be_attached()

    page.get_by_role("tab", name="Against LDA and BTM").click()
    dashboard.click("Compare the three methods")
    expect(page.get_by_text("has the lowest perplexity at")).to_be_visible()
    expect(page.locator(".legendtext", has_text="BTM")).to_have_count(2)

    page.get_by_text("Use BERT-LDA on all pages").click()
    dashboard.settle()
    assert project.record.settings.method == "bert-lda"


def test_an_encoder_that_a_project_names_waits_for_a_click(dashboard, server, tmp_path):
    project = server.project(short_table(), bert={"encoder": str(tmp_path / "gone")})
    page = dashboard.open("short_texts", project)
    expect(page.get_by_role("button", name="Find topics")).to_have_count(0)
    dashboard.click("Check the encoder")
    expect(page.get_by_text("neither a folder on this computer")).to_be_visible()
    expect(page.get_by_text("BERT-LDA settings")).to_be_visible()
