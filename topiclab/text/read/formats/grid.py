"""Rows of cells -> named columns: find the header, and drop the rows that are not data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median

from topiclab.errors import TopicLabError
from topiclab.text.read.dates import looks_like_date
from topiclab.text.read.formats.accounting import account_for
from topiclab.text.read.formats.limits import check_size
from topiclab.text.read.formats.surveys import FILLERS, merged_header
from topiclab.text.read.formats.table import Table, stacked, unique_names
from topiclab.text.read.names import hints_text, role
from topiclab.translations import message

Row = list[str]

_SEARCHED = 30  # rows that may stand above the header
_SAMPLE = 300
_NUMBER = re.compile(r"[-+]?[\d.,]*\d%?")
_TOTALS = {"total", "totals", "grand total", "合计", "总计", "合計", "總計"}


def from_rows(
    name: str, kind: str, rows: list[Row], header_row: int | None, separator: str = ""
) -> Table:
    """`rows` hold stripped cells. With a `separator`, a row that is too long is mended."""
    for row in rows:
        while row and not row[-1]:
            row.pop()
    if header_row and not any(rows[header_row - 1 : header_row]):
        raise TopicLabError(
            "Row {row} of {name} is empty, so it cannot be the header.", row=header_row, name=name
        )
    above = sum(map(bool, rows[: max((header_row or 0) - 1, 0)]))
    places = [place for place, row in enumerate(rows) if row]
    table = Table(kind, {})
    if not places:
        return table
    check_size(name, 1, max(map(len, rows)))
    if header_row is None:
        above, headed = find_header([rows[place] for place in places])
    else:
        headed = header_row > 0
    if above:
        table.notes.append(
            message("{name}: {count} row(s) above the table were skipped.", name=name, count=above)
        )
    skipped = [content for row in rows[: places[above]] for content in row]
    rows = _without_spacing(rows[places[above] : places[-1] + 1])
    header, body = (rows[0], rows[1:]) if headed else ([], rows)
    if len(header) == 1 and header_row is None and not role(header[0]):
        table.notes.append(
            message(
                "{name}: “{cell}” was taken for the column's name. If it is a document, set the "
                "header row to none (0).",
                name=name,
                cell=header[0][:60],
            )
        )
    if body and body[0] and not "".join(body[0]).strip("-=: "):
        del body[0]  # the rule under a Markdown header
    if len(body) > 1 and "".join(body[1][:1]).startswith('{"ImportId"'):
        body = body[2:]  # Qualtrics writes the questions and their ids under the header.
    elif header and len(body) > 1 and (both := merged_header(header, body, is_typed)):
        header, body = both, body[1:]
        table.notes.append(message("{name}: the header was taken to fill two rows.", name=name))
    if body and body[-1][0].lower().rstrip(":：") in _TOTALS:
        body.pop()
    while body and not body[-1]:
        body.pop()
    parts = []
    for names, section in _sections(header, body):
        if separator and (mended := _mend(names, list(filter(None, section)), separator)):
            table.notes.append(
                message(
                    "{name}: {count:,} row(s) had more cells than the header. The extra cells "
                    "were joined to the text; check them.",
                    name=name,
                    count=mended,
                )
            )
        check_size(name, len(section), max(map(len, section), default=0))
        columns = zip_longest(names, *section, fillvalue="")
        filled = [(column[0], list(column[1:])) for column in columns]
        keys = unique_names(given for given, _ in filled)
        parts.append({k: c for k, (given, c) in zip(keys, filled, strict=True) if given or any(c)})
    table.columns = stacked(parts, name)
    return account_for(name, table, skipped)


def _without_spacing(rows: list[Row]) -> list[Row]:
    """A blank row is a row, as in a spreadsheet, unless every other one is blank."""
    return rows[::2] if len(rows) > 4 and not any(rows[1::2]) else rows


def is_typed(cell: str) -> bool:
    """Whether a cell is a number, a date or a link, and so no column's name."""
    return bool(_NUMBER.fullmatch(cell)) or cell.startswith("http") or looks_like_date(cell)


def known_names(row: Row) -> int:
    """How many cells are usual column names; 0 if the row holds data or "Title: ..." lines."""
    if any(cell.endswith((":", "：")) for cell in row[:1]) and len(row) <= 2:
        return 0
    known = sum(bool(role(cell)) for cell in row)
    return known if known and known > sum(map(is_typed, row)) else 0


def find_header(rows: Sequence[Row]) -> tuple[int, bool]:
    """How many rows stand above the table, and whether its first row names the columns."""
    for at, row in enumerate(rows[1:_SEARCHED]):
        if FILLERS[1] in row or (row.count(FILLERS[0]) > 1 and not row[0]):
            return at, True
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE]]
    usual = max(Counter(filled).items(), key=lambda item: (item[1], item[0]))[0]
    least = 1 if usual == 1 else max(2, (usual + 1) // 2)
    top = range(min(len(rows), _SEARCHED))
    # In a single column, "评论" far down is more likely a document than a header.
    wide = [i for i in top if filled[i] >= least and (usual > 1 or i < 4)]
    first = next((i for i in wide if filled[i] >= 0.75 * usual), wide[0] if wide else 0)
    named = max(wide, key=lambda i: known_names(rows[i]), default=0)
    if known_names(rows[0]) > known_names(rows[named]):
        return 0, True
    if known_names(rows[named]) and (named <= first or not _is_data(rows[named], rows, named)):
        return named, True
    if usual == 1:  # a title, a header, and then only the text column filled
        first = next((i for i in top[:4] if filled[i] > 1 and _is_header(rows, i)), 0)
    headed = _is_header(rows, first)
    # A row of group titles may stand over the real header.
    if headed and first + 2 < len(rows) and filled[first + 1] > filled[first]:
        first += _votes(rows, first + 1) > 1
    return first, headed


def _is_data(row: Row, rows: Sequence[Row], at: int) -> bool:
    """A row that merely holds a word such as "review", among the labels of its column."""
    return _votes(rows, at) < 0 or (known_names(row) == 1 and len(row) > 1 and _votes(rows, at) < 1)


def _votes(rows: Sequence[Row], at: int) -> int:
    """Columns of numbers, dates or labels say whether the row at `at` is like those below it."""
    below = [row for row in rows[at + 1 : at + _SAMPLE] if row != rows[at]]
    votes = 0
    for i, head in enumerate(rows[at][:200]):
        cells = [row[i] for row in below if i < len(row) and row[i]]
        if not head or not cells:
            continue
        if sum(map(is_typed, cells[:40])) >= 0.7 * len(cells[:40]):
            votes += -1 if is_typed(head) else 1
        elif head == str(i) or head == str(i - 1):  # pandas numbers unnamed columns
            votes += 1
        elif head in cells:
            votes -= 1
        elif len(set(cells)) <= len(cells) / 3 and min(Counter(cells).values()) > 1:
            votes += 1
    return votes


def _is_header(rows: Sequence[Row], at: int) -> bool:
    if votes := _votes(rows, at):
        return votes > 0
    below = [max(row, key=len) for row in rows[at + 1 : at + _SAMPLE]]
    head = max(rows[at], key=len)
    if not below:
        return False
    if head.endswith(("?", "？")) and not any(cell.endswith(("?", "？")) for cell in below):
        return True  # a survey's question
    short = len(head) <= (24 if head.isascii() else 8) and head[-1] not in ".!。！"
    unlike = len(head) < min(min(map(len, below)), median(map(len, below)) / 2)
    return short and (unlike or (bool(hints_text(head)) and len(head.split()) == 1))


def _sections(header: Row, body: list[Row]) -> list[tuple[Row, list[Row]]]:
    """Exports pasted one under another repeat their header, at times with other columns.

    A blank row takes the place of each such header, so that the rows below keep their numbers.
    """
    sections: list[tuple[Row, list[Row]]] = [(header, [])]
    names = {
        case(name) for name in header if name for case in (str, str.lower, str.upper, str.title)
    }
    for row in body:
        if not names.isdisjoint(row):
            if list(map(str.lower, row)) == list(map(str.lower, sections[-1][0])):
                sections[-1][1].append([])
                continue
            shared = len(names.intersection(row))
            if shared > 1 and shared >= 0.6 * len(row):
                sections.append((row, [[]]))
                continue
        sections[-1][1].append(row)
    return sections


def _mend(header: Row, rows: list[Row], separator: str) -> int:
    """Put back together text that an unquoted separator cut in two. Returns how many rows."""
    width = len(header)
    long = [row for row in rows if len(row) > width] if header else []
    if not long:
        return 0
    if len(long) == len(rows) and len({len(row) for row in rows}) == 1:
        # R leaves its row numbers unnamed. Other columns that every row has are just unnamed.
        if len(rows[0]) == width + 1 and all(row[0].isdigit() for row in rows):
            header[:0] = [] if role(header[0]) == "other" else [""]
        if len(header) > width or (is_typed(rows[0][-1]) and role(header[-1]) != "date"):
            return 0
    sample = [row for row in rows[:_SAMPLE] if len(row) <= width] or rows[:_SAMPLE]
    text = max(
        range(width),
        key=lambda i: (
            role(header[i]) == "text",
            sum(len(row[i]) for row in sample if i < len(row) and not is_typed(row[i])),
        ),
    )
    for row in long:
        end = text + len(row) - width + 1
        row[text:end] = [rejoined(row[text:end], separator)]
    return len(long)


def rejoined(cells: Row, separator: str) -> str:
    """Stripping took the space that follows a comma in English."""
    spaced = separator in ",;" and all(map(str.isascii, cells)) and not cells[-1][:1].isdigit()
    return (f"{separator} " if spaced else separator).join(cells)
