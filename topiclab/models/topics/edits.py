"""What the user has made of one model's topics: names, merges, and hidden topics."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from topiclab.models.topics.result import Topics
from topiclab.options import Options, rebased

LONGEST_NAME = 80


class Edits(Options):
    """Topics are numbered from 1, as fitted. A merged topic goes by its lowest number.

    words: each fitted topic's top words. The edits apply only to a model with exactly these.
    over_time, between_groups: the topics chosen for those two charts.
    """

    words: tuple[tuple[str, ...], ...] = ()
    names: dict[int, Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(default_factory=dict)
    merges: tuple[tuple[int, ...], ...] = ()
    hidden: tuple[int, ...] = ()
    over_time: tuple[int, ...] = ()
    between_groups: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self != Edits(words=self.words)

    def renamed(self, number: int, name: str) -> "Edits":
        """An empty name brings back the automatic one, whatever a merged topic's parts had."""
        names = {**self.names, number: " ".join(name.split())[:LONGEST_NAME]}
        if not names[number]:
            parts = next((group for group in self.merges if number in group), ())
            names = {n: given for n, given in names.items() if n not in parts}
        return self.replace(names={n: given for n, given in sorted(names.items()) if given})

    def merged(self, numbers: Iterable[int]) -> "Edits":
        return self.replace(merges=_joined([*self.merges, tuple(numbers)]))

    def split(self, number: int) -> "Edits":
        return self.replace(merges=[group for group in self.merges if number not in group])

    def hiding(self, number: int, hide: bool = True) -> "Edits":
        return self.replace(
            hidden=sorted({*self.hidden} - {number} | ({number} if hide else set()))
        )

    def undoing(self, before: "Edits", after: "Edits") -> "Edits":
        """Take back the change from `before` to `after`, but nothing that was done besides."""
        names = dict(self.names)
        for number in {*before.names, *after.names}:
            if names.get(number) == after.names.get(number):
                names[number] = before.names.get(number, "")
        return self.replace(
            names={number: name for number, name in sorted(names.items()) if name},
            merges=_joined(rebased(after.merges, before.merges, self.merges)),
            hidden=sorted(rebased(after.hidden, before.hidden, self.hidden)),
        )

    def groups(self, k: int) -> list[tuple[int, ...]]:
        """The fitted topics that make up each topic, in order of number."""
        merges = _joined([n for n in group if 1 <= n <= k] for group in self.merges)
        taken = {number for group in merges for number in group}
        return sorted([*merges, *((n,) for n in range(1, k + 1) if n not in taken)])


def edits_for(topics: Topics, saved: Iterable[Edits]) -> Edits:
    """The edits that were made on this very model, or empty ones for it."""
    words = tuple(map(tuple, topics.top_words(10)))
    return next((edits for edits in saved if edits.words == words), Edits(words=words))


def earlier_names(edits: Edits, saved: Iterable[Edits]) -> dict[int, str]:
    """Names given in other models, to offer for this model's unnamed topics.

    A name is offered where two topics share at least 6 of 10 top words, and neither shares as
    many with any other topic. The latest model has the first say.
    """
    offered: dict[int, str] = {}
    here = [set(words) for words in edits.words]
    for other in reversed([each for each in saved if each.words != edits.words]):
        there = [set(words) for words in other.words]
        merged = {number for group in other.merges for number in group}
        for number, name in other.names.items():
            used = name in (*edits.names.values(), *offered.values())
            if used or number in merged or not 1 <= number <= len(there):
                continue
            match = _nearest(there[number - 1], here)
            if match and match not in edits.names and _nearest(here[match - 1], there) == number:
                offered.setdefault(match, name)
    return dict(sorted(offered.items()))


def _nearest(words: set[str], topics: list[set[str]]) -> int | None:
    shared = [len(words & other) for other in topics]
    most = max(shared)
    return shared.index(most) + 1 if most >= 6 and shared.count(most) == 1 else None


def _joined(groups: Iterable[Iterable[int]]) -> list[tuple[int, ...]]:
    """Groups that share a member become one."""
    result: list[set[int]] = []
    for group in map(set, groups):
        touching = [other for other in result if other & group]
        result = [other for other in result if not other & group] + [group.union(*touching)]
    return sorted(tuple(sorted(group)) for group in result if len(group) > 1)
