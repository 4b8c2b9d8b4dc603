"""Takes the pictures of the docs and of the Home page, from the samples."""

import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.dashboard import Dashboard, Server, chromium
from topiclab.workspace.fitted import keep_model
from topiclab.workspace.project import Shelf
from topiclab.workspace.samples import SAMPLES
from topiclab.workspace.steps.topics import ANALYSIS, TOPICS

ROOT = Path(__file__).parents[1]
PAGES = {"number_of_topics": "screenshot", "topics": "topics", "compare": "compare"}


def shot(page, path, **clip):
    page.wait_for_timeout(2500)
    page.screenshot(path=path, clip=clip or None)
    Image.open(path).quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        Server(Path(home)) as server,
    ):
        browser = chromium(playwright)
        for language, name in (("en", "sotu"), ("zh", "reviews")):
            sample = SAMPLES[name]
            project = Shelf(Path(home, "projects")).create(name, [sample.source], sample.settings)
            project.study().get(ANALYSIS)
            with Dashboard(browser, server, language) as dashboard:
                for page, file in PAGES.items() if language == "en" else ():
                    shot(dashboard.open(page, project), ROOT / "docs" / f"{file}.png")
                project.change(k=8)
                project.study().get(TOPICS)
                keep_model(project, project.study())
                page = dashboard.open("topics", project)
                table = page.get_by_test_id("stDataFrame").first.bounding_box()
                shot(page, ROOT / "topiclab" / "ui" / f"example-{language}.png", **table)


if __name__ == "__main__":
    main()
