"""What can be said of a model's topics in a sentence or two."""

import numpy as np

from topiclab.models.topics.view import NamedTopics
from topiclab.translations import t

STEADY = 0.7
"""A topic at least this reliable shares most of its words with its match from another seed."""


def describe_topics(named: NamedTopics) -> str:
    topics, largest = named.topics, max(named.shown, key=lambda i: named.sizes[i])
    text = t(
        "{k} topics in {documents:,} documents. The largest is “{name}”, with {share:.0%} of the"
        " words.",
        k=len(named.shown),
        documents=len(topics.rows),
        name=named.names[largest],
        share=named.sizes[largest],
    )
    if topics.reliability is None:
        return text
    if unsteady := int(np.sum(topics.reliability[named.shown] < STEADY)):
        return t(
            "{summary} Topics that change with the random seed, and so need care: {n}.",
            summary=text,
            n=unsteady,
        )
    return t("{summary} All of them come back with other random seeds.", summary=text)


def describe_reliability(value: float) -> str:
    if value >= STEADY:
        return t("Reliability {value:.2f}: it comes back with other seeds.", value=value)
    return t("Reliability {value:.2f}: other seeds draw this topic differently.", value=value)
