"""Prose that stands in a table's other columns, and so is in no document."""

from collections.abc import Collection, Sequence

from topiclab.text.listing import listed
from topiclab.text.read import names
from topiclab.text.read.columns import Columns, amount, mean_words, sample
from topiclab.text.read.formats.accounting import LARGE_SHARE
from topiclab.translations import Message, message

_SENTENCE = 5  # words
_LEAST_SHARE = 0.02  # for a column to be named


def unread_prose(
    name: str, columns: Columns, chosen: Collection[str], texts: Sequence[str]
) -> tuple[tuple[str, ...], list[Message]]:
    """The columns to add to `texts`, with a sentence that says so; nothing if little is lost."""
    rows = sample(range(len(texts)), 2000)
    kept = [texts[row] for row in rows]
    lost = {}
    for column, cells in columns.items():
        if column not in chosen and _may_be_prose(column, cells):
            own = [cells[row] for row in rows]
            lost[column] = amount([c for c, t in zip(own, kept, strict=True) if not _in(c, t)])
    if not any(lost.values()):
        return (), []
    total = amount(kept) + sum(lost.values())
    share = sum(lost.values()) / total
    if share <= LARGE_SHARE:
        return (), []
    least = min(_LEAST_SHARE * total, max(lost.values()))
    unread = tuple(column for column in lost if lost[column] >= least)
    warning = message(
        "About {share:.0%} of the text in {name} is in no document: it stands in {columns}. Add "
        "that to the text columns if it belongs in the analysis.",
        share=share,
        name=name,
        columns=listed(unread, 10),
    )
    return unread, [warning]


def _may_be_prose(column: str, cells: Sequence[str]) -> bool:
    if names.role(column) not in ("", "text", "title", "abstract"):
        return False
    filled = sample([cell for cell in cells if cell not in names.PLACEHOLDERS], 50)
    # Addresses and people's profiles have a few words too.
    least = 4 * _SENTENCE if names.hints_no_text(column) else _SENTENCE
    return mean_words(filled) >= least and len(set(filled)) > 1


def _in(cell: str, text: str) -> bool:
    """A copy of the text loses nothing, whether it is shortened or cut into words."""
    return "".join(cell.split()) in "".join(text.split())
