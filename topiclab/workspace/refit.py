"""Refitting a model without some of its words, or with the user's themes."""

from collections.abc import Callable, Sequence

from topiclab.options import rebased
from topiclab.text.words.lists import dropping
from topiclab.workspace.fitted import ask_for_model, switch_model
from topiclab.workspace.jobs.job import Job
from topiclab.workspace.project import Project
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.methods import wants_encoder
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.steps.vectors import is_encoded
from topiclab.workspace.study import Study


def drop_and_refit(project: Project, model: Study, words: Sequence[str]) -> Callable[[], None]:
    """Make stop words of `words`, and start the fit. Returns what undoes both."""
    before = project.record.settings.filter
    after = dropping(before, words)

    def restored(latest: Settings) -> Settings:
        lists = {
            name: rebased(getattr(after, name), getattr(before, name), getattr(latest.filter, name))
            for name in ("stop_words", "keep_words")
        }
        return latest.replace(filter=lists)

    def take_back() -> None:
        project.update(restored)
        switch_model(project, model.key(TOPICS))

    project.update(lambda latest: latest.replace(filter=dropping(latest.filter, words)))
    ask_for_model(project, method=model.settings.method, k=model.settings.k)
    if project.study().cached(TOPICS) is None:
        Job(project, TOPICS).start()
    return take_back


def fit_with_themes(project: Project, further: int) -> None:
    """Ask for the project's themes and `further` topics, and start the fit if it needs no encoding."""
    ask_for_model(project, renew=True, k=len(project.record.settings.themes) + further)
    study = project.study()
    if study.cached(TOPICS) is None and (is_encoded(study) or not wants_encoder(study)):
        Job(project, TOPICS).start()
