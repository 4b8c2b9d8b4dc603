"""What training produces, as plain data that can be saved and read without torch."""

from dataclasses import dataclass

from topiclab.arrays import Floats, Ints

BASELINE = "tfidf_linear"
AVERAGE = "average"


def padded_name(padding: str) -> str:
    return f"{padding}_bilstm_attention"


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Checkpoint:
    """Loss, accuracy, precision, recall and F1 at one point in training.

    training: over the batches since the last check, with dropout on.
    """

    epoch: float
    training: dict[str, float]
    validation: dict[str, float]


@dataclass(frozen=True)
class Network:
    """kind: "rnn", "bilstm" or "attention". vectors: the word vectors as training left them."""

    kind: str
    padding: str
    vectors: Floats
    weights: dict[str, Floats]


@dataclass(frozen=True)
class Trained:
    """A network at its lowest validation loss, and how it got there."""

    network: Network
    curve: list[Checkpoint]


@dataclass(frozen=True)
class Score:
    """How one model did.

    confusion: on the test part, true classes down and predicted ones across.
    p_value: McNemar's exact test that it and the baseline are equally accurate there.
    """

    test: dict[str, Estimate]
    validation: dict[str, float]
    confusion: Ints
    p_value: float


@dataclass(frozen=True)
class Leaderboard:
    """The scores of the models that have finished, and the curves of those that have begun."""

    scores: dict[str, Score]
    curves: dict[str, list[Checkpoint]]
