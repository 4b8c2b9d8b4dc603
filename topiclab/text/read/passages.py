"""Split long documents into passages, at the ends of sentences."""

import re
from collections.abc import Iterator

from topiclab.text.words.lexicon import HAN

_SENTENCE_END = re.compile(r"[。！？]+[”’）]*\s*|[.!?][\"'”’)]*\s+(?![a-z])|\n\s*\n\s*")
_ABBREVIATION = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|No|[A-Z])$")
# Two Chinese characters make a word, near enough.
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\s{HAN}，。、；：！？]+")


def passages(text: str, size: int) -> list[str]:
    """Passages of nearly equal length, close to `size` words. No word is lost or repeated."""
    ends = list(_ends(text, size))
    total = sum(words for _, words in ends)
    count = max(1, round(total / size))
    cuts, seen = [0], 0
    for end, words in ends[:-1]:
        seen += words
        # Cut here if a sentence of this length would carry us further from the mark.
        if len(cuts) < count and seen + words / 2 >= len(cuts) * total / count:
            cuts.append(end)
    pieces = (text[a:b].strip() for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return list(filter(None, pieces))


def _ends(text: str, size: int) -> Iterator[tuple[int, int]]:
    """Each place where a passage may end, with the number of words since the last."""
    marks = _SENTENCE_END.finditer(text)
    ends = [m.end() for m in marks if not _ABBREVIATION.search(text, m.start() - 3, m.start())]
    start = 0
    for end in [*ends, len(text)]:
        sentence = text[start:end]
        words = len(sentence.split() if sentence.isascii() else _WORD.findall(sentence))
        if words > 1.5 * size:  # no punctuation: any word will do
            yield from ((word.end(), 1) for word in _WORD.finditer(text, start, end))
        elif words:
            yield end, words
        start = end
