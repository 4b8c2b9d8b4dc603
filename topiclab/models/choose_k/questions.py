"""Choosing K by asking whether two topics are one subject.

A corpus has topics at several levels, and only its reader knows which is wanted. Each K predicts
an answer, by whether it keeps the two topics' documents together. The scores give a prior over K,
every answer updates it, and the next question is the one whose answer would tell most.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr, softmax

from topiclab.arrays import Floats
from topiclab.models.choose_k.answers import MOST_QUESTIONS, Answer, Answers
from topiclab.models.choose_k.sweep import Fit, Sweep

TEMPERATURE = 0.04
"""A K that scores this much lower is e times less likely, before any answer."""
DOUBT = 0.2
"""The chance that an answer goes against the K that its giver would like best."""
FEWEST_DOCUMENTS = 3
LEAST_INFORMATION = 0.005
"""In nats. A question that would tell less is not asked."""


class Questions:
    def __init__(self, sweep: Sweep) -> None:
        self._sweep, self._ks = sweep, sweep.ks
        self._prior = softmax(sweep.table.groupby("k")["score"].mean().to_numpy() / TEMPERATURE)
        self._pairs: dict[tuple[int, int, int], int] = {}
        predicted: list[Floats] = []
        weights: list[float] = []
        for k in self._ks:
            fit = sweep.typical(k)
            together = np.array([_together(fit, sweep, other) for other in self._ks])
            sizes = np.bincount(fit.main_topic, minlength=k)
            for a, b in zip(*np.triu_indices(k, 1), strict=True):
                if (smaller := min(sizes[a], sizes[b])) >= FEWEST_DOCUMENTS:
                    self._pairs[k, int(a), int(b)] = len(weights)
                    predicted.append(together[:, a, b])
                    weights.append(np.sqrt(smaller))  # Large topics matter more.
        self._same = DOUBT + (1 - 2 * DOUBT) * np.reshape(predicted, (-1, len(self._ks)))
        self._weights = np.array(weights)

    def own(self, answers: Answers) -> list[Answer]:
        """Those that were given about this sweep's topics."""
        asked = [each for each in answers.given if (each.k, *each.topics) in self._pairs]
        return [each for each in asked if each.words == self._question(each.k, *each.topics).words]

    def next(self, answers: Sequence[Answer]) -> Answer | None:
        """The question to ask now, without its answer; None when there is no more to learn."""
        if len(answers) >= MOST_QUESTIONS or not self._pairs:
            return None
        belief = self._belief(answers)
        information = _entropy(self._same @ belief) - _entropy(self._same) @ belief
        worth = np.where(information > LEAST_INFORMATION, information * self._weights, 0)
        pairs, asked = list(self._pairs), [set(answer.words) for answer in answers]
        for best in np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]:
            question = self._question(*pairs[best])
            if set(question.words) not in asked:  # Other models have the same two topics.
                return question
        return None

    def k(self, answers: Sequence[Answer]) -> int:
        """The median of the belief. Without a definite answer, the recommended K."""
        if all(answer.same is None for answer in answers):
            return self._sweep.recommendation.k
        return self._ks[int(np.searchsorted(np.cumsum(self._belief(answers)), 0.5))]

    def _belief(self, answers: Sequence[Answer]) -> Floats:
        belief = self._prior
        for answer in answers:
            if answer.same is not None:
                same = self._same[self._pairs[answer.k, *answer.topics]]
                belief = belief * (same if answer.same else 1 - same)
        return np.asarray(belief / belief.sum())

    def _question(self, k: int, a: int, b: int) -> Answer:
        words = self._sweep.typical(k).top_words
        return Answer(k=k, topics=(a, b), words=(*words[a][:3], *words[b][:3]))


def _together(fit: Fit, sweep: Sweep, k: int) -> Floats:
    """For each pair of the fit's topics, how alike the models of `k` divide their documents."""
    cosines = []
    for other in (each for each in sweep.fits if each.k == k):
        cells = fit.main_topic.astype(np.int64) * k + other.main_topic
        table = np.bincount(cells, minlength=fit.k * k).reshape(fit.k, k)
        table = table / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1)
        cosines.append(table @ table.T)
    return np.asarray(np.mean(cosines, axis=0))


def _entropy(p: Floats) -> Floats:
    return np.asarray(entr(p) + entr(1 - p))
