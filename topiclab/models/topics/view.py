"""Topics as users see them: merged, numbered and named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.result import Topics, returning, top_columns
from topiclab.text.words.lexicon import has_han

DISTINCTIVE = 0.6
"""The weight of probability against lift that Sievert and Shirley's readers found best."""


@dataclass(frozen=True, eq=False)
class NamedTopics:
    """topics: the model after merging. The lists and its arrays share one index, from 0.

    members: the numbers of the fitted topics in each. Its own number is the first, so that
        merging renumbers nothing.
    shown: the indexes of the topics that are not hidden. Charts show these; data keeps all.
    """

    topics: Topics
    members: list[tuple[int, ...]]
    names: list[str]
    shown: list[int]
    edits: Edits

    @cached_property
    def numbers(self) -> list[int]:
        return [group[0] for group in self.members]

    @cached_property
    def labels(self) -> list[str]:
        """Number and name, such as "3. bank, loan, rate"."""
        return [f"{number}. {name}" for number, name in zip(self.numbers, self.names, strict=True)]

    @cached_property
    def sizes(self) -> Floats:
        return self.topics.sizes

    @cached_property
    def main_topic(self) -> Ints:
        return self.topics.main_topic

    @cached_property
    def top_words(self) -> list[list[str]]:
        return self.topics.top_words(10)


def name_topics(topics: Topics, edits: Edits = Edits()) -> NamedTopics:
    members = edits.groups(topics.k)
    given = {number: name for number, name in enumerate(topics.themes, 1) if name} | edits.names
    if len(members) < topics.k:
        topics = _merged(topics, members)
    automatic = automatic_names(topics.phi, topics.words, topics.word_counts)
    names = [
        next(
            (given[n] for n in sorted(group, key=lambda n: n not in edits.names) if n in given),
            name,
        )
        for group, name in zip(members, automatic, strict=True)
    ]
    shown = [i for i, group in enumerate(members) if group[0] not in edits.hidden]
    return NamedTopics(topics, members, names, shown or list(range(len(members))), edits)


def merge_shares(theta: Floats, members: Sequence[Sequence[int]]) -> Floats:
    """(D x groups) the summed shares of each group of topics, numbered from 1."""
    joining = np.zeros((theta.shape[1], len(members)), theta.dtype)
    for column, group in enumerate(members):
        joining[np.subtract(group, 1), column] = 1
    return theta @ joining


def relevance(phi: Floats, word_counts: Ints | Floats, weight: float = DISTINCTIVE) -> Floats:
    """(K x V) weight x log p(w | topic) + (1 - weight) x log [p(w | topic) / p(w)]."""
    overall = np.maximum(word_counts / word_counts.sum(), 1e-30).astype(phi.dtype)
    return np.asarray(np.log(np.maximum(phi, 1e-30)) - (1 - weight) * np.log(overall))


def automatic_names(phi: Floats, words: Sequence[str], word_counts: Ints | Floats) -> list[str]:
    """Each topic's three most relevant words, passing over one that repeats part of another."""
    names = []
    for columns in top_columns(relevance(phi, word_counts), 10):
        chosen: list[str] = []
        for word in (words[column] for column in columns):
            if not any(_repeats(word, other) or _repeats(other, word) for other in chosen):
                chosen.append(word)
        names.append(("、" if has_han("".join(chosen[:3])) else ", ").join(chosen[:3]))
    return names


def _repeats(word: str, part: str) -> bool:
    return part in word if has_han(part) else len(part) > 3 and word.startswith(part)


def _merged(topics: Topics, members: list[tuple[int, ...]]) -> Topics:
    """Shares add up, and word distributions are averaged by size."""
    weights = merge_shares(np.diag(topics.sizes + 1e-30), members).T
    weights /= weights.sum(axis=1, keepdims=True)
    group_of = np.full(topics.k + 1, -1, np.int16)  # The last place is for -1, which is no topic.
    for index, group in enumerate(members):
        group_of[np.subtract(group, 1)] = index
    phi = weights.astype(topics.phi.dtype) @ topics.phi
    merged = replace(topics, phi=phi, theta=merge_shares(topics.theta, members))
    if topics.reliability is None:
        return merged
    reliability = weights @ topics.reliability
    if topics.resampled is None:
        return replace(merged, reliability=reliability)
    # Topics that the fits confuse with each other are reliable once they are one.
    resampled, joined = group_of[topics.resampled], [len(group) > 1 for group in members]
    reliability[joined] = returning(merged.main_topic, resampled, len(members))[joined]
    return replace(merged, reliability=reliability, resampled=resampled)
