import pytest

from topiclab.errors import TopicLabError
from topiclab.workspace import fitted
from topiclab.workspace.edits import edit_topics, named_topics
from topiclab.workspace.jobs.job import delete_project
from topiclab.workspace.steps import all_steps
from topiclab.workspace.steps.text import CORPUS, MATRIX, TOKENS
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.study import Study


def fit(project, **wanted):
    fitted.ask_for_model(project, **wanted)
    project.study().get(TOPICS)
    fitted.keep_model(project, project.study())
    return project.record.model(project.record.current)


def current(project):
    return named_topics(fitted.current_study(project))


def test_a_model_outlives_any_number_of_changed_settings(project):
    model = fit(project, k=4)
    edit_topics(project, current(project), lambda edits: edits.renamed(1, "Mine"))
    for number in range(7):
        project.change(read={"passage_words": 500 + number}, filter={"stop_words": [f"w{number}"]})
        project.study().get(MATRIX)

    study = fitted.current_study(project)
    assert fitted.has_other_settings(project, model)
    assert all(study.cached(step) is not None for step in (CORPUS, TOKENS, MATRIX, TOPICS))
    assert len(study.stored_keys(CORPUS)) == 4
    assert current(project).names[0] == "Mine"


def test_asking_for_a_kept_model_switches_at_once_and_for_another_waits(project):
    four, three = fit(project, k=4), fit(project, k=3)
    assert (three.settings.method, project.record.models) == ("lda", (four, three))
    fitted.ask_for_model(project, k=4)
    assert (project.record.current, fitted.awaited(project)) == (four.key, None)
    fitted.ask_for_model(project, k=5)
    assert (project.record.current, fitted.awaited(project).settings.k) == (four.key, 5)


def test_a_fit_that_ends_after_a_switch_is_listed_but_does_not_take_over(project):
    four = fit(project, k=4)
    fitted.ask_for_model(project, k=3)
    slow = project.study()
    fitted.switch_model(project, four.key)
    slow.get(TOPICS)
    fitted.keep_model(project, slow)
    assert (len(project.record.models), project.record.current) == (2, four.key)


def test_a_removed_model_stays_removed(project):
    four, three = fit(project, k=4), fit(project, k=3)
    fitted.remove_model(project, three.key)
    fitted.find_models(project)
    assert (project.record.models, project.record.current) == ((four,), four.key)


def test_undo_takes_back_its_own_change_and_leaves_another_tabs(project):
    fit(project, k=4)
    seen = current(project)
    inverse = edit_topics(project, seen, lambda e: e.renamed(1, "Here").hiding(2).merged((3, 4)))
    edit_topics(project, seen, lambda e: e.renamed(2, "There").hiding(1))
    edit_topics(project, seen, inverse)
    edits = current(project).edits
    assert (edits.names, edits.hidden, edits.merges) == ({2: "There"}, (1,), ())


@pytest.mark.parametrize("method", ["auto", "lda", "bert-lda"])
def test_asking_for_a_stored_result_never_computes(project, method, monkeypatch):
    project.change(method=method, k=3)
    monkeypatch.setattr(Study, "get", lambda *_: pytest.fail("computed"))
    assert [step.name for step in all_steps() if project.study().cached(step) is not None] == []


def test_a_deleted_project_says_so_and_does_not_come_back(project):
    study = project.study()
    study.get(CORPUS)
    delete_project(project)
    for action in (lambda: project.change(k=3), lambda: study.get(TOKENS), study.sources):
        with pytest.raises(TopicLabError, match="has been deleted, perhaps in another tab"):
            action()
    assert not project.folder.exists()
