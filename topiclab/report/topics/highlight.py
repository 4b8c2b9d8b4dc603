"""A document as HTML, with each word in the colour of its topic."""

from functools import lru_cache

from markupsafe import Markup, escape

from topiclab.arrays import Floats
from topiclab.models.topics.documents import word_topics
from topiclab.models.topics.view import NamedTopics
from topiclab.report.style import translucent
from topiclab.report.topics.figures import colour
from topiclab.text.words.spans import Span
from topiclab.translations import t

_WORD = Markup('<span title="{}" style="background:{};border-radius:3px">{}</span>')
_SHARE = Markup(
    '<span style="border-left:10px solid {};padding:0 12px 0 5px;display:inline-block">'
    "{} <b>{:.0%}</b></span>"
)


def coloured_text(named: NamedTopics, shares: Floats, text: str, spans: list[Span]) -> Markup:
    """Words that the model does not count, and those of hidden topics, stay plain."""
    index, shown = _columns(named), set(named.shown)
    known = [span for span in spans if span.word in index]
    topics = word_topics(named.topics.phi, shares, [index[span.word] for span in known])
    pieces, end = [], 0
    for span, topic in zip(known, topics.tolist(), strict=True):
        if topic in shown:
            tint = translucent(colour(named, topic), 0.28)
            word = _WORD.format(named.labels[topic], tint, text[span.start : span.end])
            pieces += [escape(text[end : span.start]), word]
            end = span.end
    return Markup().join([*pieces, text[end:]])


def share_legend(named: NamedTopics, shares: Floats) -> Markup:
    """A document's main topic, even a hidden one, and up to four more of 5% or more."""
    main = int(shares.argmax())
    others = [i for i in named.shown if i != main and shares[i] >= 0.05]
    return Markup().join(
        _SHARE.format(colour(named, i), marked_label(named, i), float(shares[i]))
        for i in [main, *sorted(others, key=lambda i: -shares[i])[:4]]
    )


def marked_label(named: NamedTopics, topic: int) -> str:
    label = named.labels[topic]
    return t("{topic} (hidden)", topic=label) if topic in named.hidden else label


@lru_cache(maxsize=3)
def _columns(named: NamedTopics) -> dict[str, int]:
    return {word: column for column, word in enumerate(named.topics.words)}
