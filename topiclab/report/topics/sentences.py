"""What can be said of a model's topics in a sentence or two."""

from topiclab.models.topics.view import NamedTopics
from topiclab.report.prose import joined
from topiclab.text.listing import listed
from topiclab.translations import t

STEADY = 0.7
"""A topic at least this reliable mostly comes back in other documents of the same kind."""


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
    if hidden := len(named.hidden):
        text = joined([text, t("That is without {n} topics hidden from view.", n=hidden)])
    if topics.reliability is None:
        return text
    if unsteady := [named.labels[i] for i in named.shown if topics.reliability[i] < STEADY]:
        return t(
            "{summary} These come out differently in other fits, and so need care: {topics}.",
            summary=text,
            topics=_named(unsteady),
        )
    if topics.resampled is None:
        return t("{summary} All of them come back with other random seeds.", summary=text)
    return t("{summary} All of them come back when the documents are resampled.", summary=text)


def _named(labels: list[str]) -> str:
    """A few by name, and many by number."""
    if len(labels) <= 3:
        return listed(f"“{label}”" for label in labels)
    return t("topics {numbers}", numbers=listed(label.partition(".")[0] for label in labels))


def describe_reliability(value: float) -> str:
    if value >= STEADY:
        return t("Reliability {value:.2f}: it comes back in other fits.", value=value)
    return t("Reliability {value:.2f}: other fits draw this topic differently.", value=value)
