"""The word network."""

from topiclab.models.network.build import WordNetwork, word_network
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.study import Step

NETWORK = Step(
    "network",
    WordNetwork,
    lambda s: (s.key(MATRIX), s.settings.network, s.settings.seed),
    lambda s, progress: word_network(
        s.get(MATRIX, progress), s.settings.network, s.settings.seed, progress
    ),
    keep=10,
)
