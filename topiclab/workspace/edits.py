"""A study's topics with the names and merges that were saved for them."""

from collections.abc import Callable
from functools import lru_cache

from topiclab.errors import TopicLabError
from topiclab.models.topics.edits import Edits, edits_for
from topiclab.models.topics.result import Topics
from topiclab.models.topics.view import NamedTopics, name_topics
from topiclab.progress import Progress, silent
from topiclab.workspace.project import Project
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.study import Study

Change = Callable[[Edits], Edits]


class _Same:
    """A model and its saved edits as a cache key. The model is compared by identity."""

    def __init__(self, topics: Topics, saved: tuple[Edits, ...]) -> None:
        self.topics, self.saved = topics, saved

    def __hash__(self) -> int:
        return id(self.topics)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Same) and other.topics is self.topics and other.saved == self.saved
        )


def named_topics(study: Study, progress: Progress = silent) -> NamedTopics:
    """The study's topics as every page and export shows them. Fits them if need be."""
    return with_edits(study, study.get(TOPICS, progress))


def with_edits(study: Study, topics: Topics) -> NamedTopics:
    """Any model of the study, with the edits that were made on it, if there are any."""
    return _named(_Same(topics, study.settings.edits))


def edit_topics(project: Project, named: NamedTopics, change: Change) -> Change | None:
    """Save a change to the edits of the model behind `named`.

    Returns the change that undoes it, or None if it changed nothing.
    """
    words = named.edits.words
    before = after = named.edits

    def save(settings: Settings) -> Settings:
        nonlocal before, after
        before = next((each for each in settings.edits if each.words == words), Edits(words=words))
        after = change(before)
        if all(group[0] in after.hidden for group in after.groups(len(words))):
            raise TopicLabError("At least one topic has to stay in view.")
        others = [each for each in settings.edits if each.words != words]
        return settings.replace(edits=[*others, after] if after else others)

    project.update(save)
    return None if after == before else lambda latest: latest.undoing(before, after)


@lru_cache(maxsize=3)
def _named(key: _Same) -> NamedTopics:
    return name_topics(key.topics, edits_for(key.topics, key.saved))
