"""Text that a reader passed over is reported, unless it is a trifle."""

from collections.abc import Iterable

from topiclab.text.read.formats.prose import width
from topiclab.text.read.formats.table import Table
from topiclab.text.words.lexicon import has_han
from topiclab.translations import message

_SENTENCE = 30  # columns
_TRIFLE = 150  # columns
LARGE_SHARE = 0.15


def is_prose(text: str) -> bool:
    """Whether this is a sentence or more, and no label, link or code."""
    start = text[:200]
    return width(start) >= _SENTENCE and (start.count(" ") > 3 or bool(has_han(start)))


def account_for(name: str, table: Table, left_out: Iterable[str]) -> Table:
    """The table, with a warning if much of the file's prose is `left_out` of it."""
    lost = [text for text in dict.fromkeys(map(str.strip, left_out)) if is_prose(text)]
    amount = sum(map(width, lost))
    if amount < _TRIFLE:
        return table
    kept = sum(width(cell) for cells in table.columns.values() for cell in cells if is_prose(cell))
    if (share := amount / (amount + kept)) > LARGE_SHARE:
        table.warnings.append(
            message(
                "{name} was read as {kind}, and about {share:.0%} of its text lies outside the "
                "rows that were read, such as “{example}”. Correct how it is read, or save that "
                "text as a file of its own.",
                name=name,
                kind=table.kind,
                share=share,
                example=max(lost, key=len)[:60],
            )
        )
    return table


def outside(table: Table, texts: Iterable[str]) -> list[str]:
    """The lines of `texts` that no cell or column name of the table holds."""
    cells = (cell for name, column in table.columns.items() for cell in (name, *column))
    held = {line.strip() for cell in cells for line in cell.split("\n")}
    return [line for text in texts for line in text.split("\n") if line.strip() not in held]
