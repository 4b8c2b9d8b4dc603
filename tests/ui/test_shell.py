import pytest

from tests.planted import themed_table
from tests.ui.app import new_project, open_page, text
from topiclab.translations import catalogue
from topiclab.ui.shell import PAGES


@pytest.mark.parametrize(
    "name", ["corpus", "number_of_topics", "topics", "documents", "compare", "export"]
)
def test_a_page_opens_in_chinese_and_saves_nothing(name):
    project = new_project(themed_table())
    before = project.record
    app = open_page(name, project, "zh")
    assert app.title[0].value == catalogue("zh")[PAGES[name][0]]
    assert "Test" in text(app)
    assert project.record == before
