"""How the topics' shares of new documents differ from those of the earlier ones."""

from dataclasses import dataclass

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.compare.significance import LEVEL


@dataclass(frozen=True)
class Change:
    """Arrays have a value for each topic.

    before, after: its share of the documents. low, high, q: the difference's 95% interval and test.
    """

    before: Floats
    after: Floats
    low: Floats
    high: Floats
    q: Floats

    @property
    def verdicts(self) -> list[str]:
        found = np.where(self.after > self.before, "more", "less")
        return np.where(self.q < LEVEL, found, "no change").tolist()


def change_in_shares(before: Ints, after: Ints, k: int, units: tuple[Ints, Ints]) -> Change:
    """Of main topics, by Newcombe's interval and the score test.

    units: each side's groups of dependent documents, which count as Kish's effective number.
    """
    from scipy.stats import false_discovery_control
    from statsmodels.stats.proportion import confint_proportions_2indep, proportions_ztest

    old, new = (np.bincount(each, minlength=k) / len(each) for each in (before, after))
    m, n = (len(each) ** 2 / np.sum(np.bincount(each) ** 2.0) for each in units)
    low, high = confint_proportions_2indep(new * n, n, old * m, m, method="newcomb")
    p = [
        proportions_ztest([b * n, a * m], [n, m])[1] if a != b else 1.0
        for a, b in zip(old, new, strict=True)
    ]
    return Change(old, new, low, high, false_discovery_control(p))
