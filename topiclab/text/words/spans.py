"""Where a document's words stand in its text."""

from typing import NamedTuple

from topiclab.text.words.cutting import cutter
from topiclab.text.words.merging import merged_ids
from topiclab.text.words.settings import FilterSettings, TokenSettings
from topiclab.text.words.tokens import from_chunks, shown_text


class Span(NamedTuple):
    start: int
    end: int
    word: str


def word_spans(
    text: str,
    cutting: TokenSettings = TokenSettings(),
    filters: FilterSettings = FilterSettings(),
    segmented: bool = False,
) -> tuple[str, list[Span]]:
    """The cleaned text, and every word in it under its vocabulary name, dropped words included."""
    shown, cut = shown_text(text, cutting, segmented), cutter(cutting)
    chunks = cut.chunks(shown, segmented)
    words, ids = merged_ids(from_chunks([chunks], cutting, segmented), filters)
    codes = iter(ids.tolist())
    spans: list[Span] = []
    end = 0
    for piece in (piece for chunk in chunks for piece in cut.pieces_of(chunk, segmented)):
        start = shown.index(piece, end)
        end = start + len(piece)
        if not cut.word(piece, segmented):
            continue
        if (code := next(codes)) >= 0:
            spans.append(Span(start, end, words[code]))
        else:
            spans[-1] = spans[-1]._replace(end=end)
    return shown, spans
