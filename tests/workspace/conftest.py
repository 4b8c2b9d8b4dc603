import pytest

from tests.planted import themed_table
from topiclab.workspace.home import home
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.project import Shelf
from topiclab.workspace.settings import Settings


@pytest.fixture
def shelf():
    return Shelf(home() / "projects")


@pytest.fixture
def project(shelf):
    settings = Settings().replace(sweep={"k_max": 6})
    return shelf.create("主题 test", sources_of(themed_table("zh")), settings)
