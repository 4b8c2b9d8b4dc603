import pytest

from tests.planted import themed_table
from topiclab.errors import TopicLabError
from topiclab.workspace import admission, server
from topiclab.workspace.files import new_project, replace_files
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.project import Shelf


@pytest.fixture
def visitor(monkeypatch):
    monkeypatch.setattr(server, "_chosen", server.ServerOptions(shared=True, quota=1))
    return Shelf(admission.visitor_folder("a" * 64))


def test_a_visitor_cannot_pass_the_quota_and_loses_nothing_by_trying(visitor):
    project = new_project(visitor, "Small", sources_of(themed_table()))
    large, before = sources_of(themed_table(documents=9000)), project.record
    for attempt in (
        lambda: new_project(visitor, "Large", large),
        lambda: replace_files(project, large),
    ):
        with pytest.raises(TopicLabError, match="gives each visitor 1 MB"):
            attempt()
    assert (visitor.projects(), project.record) == ([project], before)


def test_a_code_is_asked_for_by_default_and_a_key_leads_to_its_own_projects(visitor):
    assert len(admission.bare(admission.class_code())) == 8
    visitor.new_folder()
    other = Shelf(admission.visitor_folder("b" * 64))
    other.new_folder()
    secret = admission.secret_for_key(admission.visitor_key(visitor.folder).lower())
    assert admission.visitor_folder(secret) == visitor.folder
    assert admission.visitor_folder(other.folder.name + secret[32:]) != other.folder
    assert admission.secret_for_key("AAAA-AAAA-AAAA") is None


def test_guessing_is_slowed():
    now = [0.0]
    guesses = admission.Guesses(lambda: now[0])
    for _ in range(guesses.FREE):
        assert guesses.wait("one") == 0
        guesses.wrong("one")
    assert (guesses.wait("one"), guesses.wait("other")) == (guesses.PAUSE, 0)
    now[0] += guesses.PAUSE
    assert guesses.wait("one") == 0
