from playwright.sync_api import expect

from tests.browser.dashboard import Dashboard, Server
from tests.planted import themed_csv


def test_visitors_see_only_their_own_projects(browser, tmp_path):
    with (
        Server(tmp_path / "家", "--shared") as server,
        Dashboard(browser, server) as first,
        Dashboard(browser, server) as second,
    ):
        page = first.open()
        page.locator("input[type=file]").first.set_input_files(themed_csv(tmp_path))
        first.click("Read the files")
        expect(page.get_by_text("Project: themes_en")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Project: themes_en")).to_be_visible()
        assert "project=" in page.url

        expect(second.open().get_by_text("Your projects")).to_have_count(0)
        second.page.goto(page.url)
        expect(second.page.get_by_text("No project is open")).to_be_visible()
