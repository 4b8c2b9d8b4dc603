"""Guess which columns hold the text and the date, and whether the text is already segmented."""

import re
from collections.abc import Collection, Mapping, Sequence

from topiclab.text.read import names
from topiclab.text.read.dates import read_dates
from topiclab.text.words.lexicon import HAN

Columns = Mapping[str, Sequence[str]]

# What spreadsheets, scripts, databases and survey tools write where there is nothing.
PLACEHOLDERS = frozenset(
    {"", "-", "--", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "\\N"}
    | {"#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "(空)", "(跳过)", "（空）", "（跳过）"}
    | {"[No abstract available]", "[No title available]", "暂无摘要", "无摘要"}
)
_NOT_WORDS = re.compile(r"(?:https?://|www\.)\S+|(?<![!-~])[!-~]*?[\d@/\\_=][!-~]*")
_WORDS = re.compile(rf"[{HAN}]{{1,2}}|[^\W\d_{HAN}]+")
_HAN_RUNS = re.compile(f"[{HAN}]+( ?)")


def sample(cells: Sequence[str], size: int = 400) -> Sequence[str]:
    return cells[:: max(1, len(cells) // size)]


def find(wanted: str, columns: Collection[str]) -> str | None:
    """The column that a typed name means, whatever its case and spacing."""
    if wanted in columns:
        return wanted
    key = names.plain(wanted)
    return next((column for column in columns if key and names.plain(column) == key), None)


def by_role(columns: Columns) -> dict[str, str]:
    """Role -> the first column that has it and is not empty."""
    return {names.role(name): name for name in reversed(list(columns)) if any(columns[name])}


def is_bibliographic(columns: Columns) -> bool:
    roles = {names.role(name) for name in columns}
    described = roles & {"abstract", "keywords"} or {"authors", "journal"} <= roles
    if "title" not in roles or not described:
        return False
    # News has titles and summaries too, but its body is the text.
    return "text" not in roles or {"abstract", "journal"} <= roles


def guess_text(columns: Columns) -> tuple[str, ...]:
    """A record's title, abstract and keywords; else the column with the most varied words."""
    if is_bibliographic(columns):
        roles = by_role(columns)
        return tuple(roles[role] for role in ("title", "abstract", "keywords") if role in roles)
    scores = {name: _text_score(name, cells, len(columns) == 1) for name, cells in columns.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return (best,) if best is not None and scores[best] > 0 else ()


def guess_date(columns: Columns, text: Collection[str]) -> str | None:
    """The column that dates the most rows, preferring one that is named so, and full dates."""
    candidates = [name for name in columns if name not in text]
    if is_bibliographic(columns):  # these also date their conferences and their own export
        candidates = [name for name in candidates if names.role(name) in ("year", "date")]
    scores = {name: _date_score(name, columns[name]) for name in candidates}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] > 0 else None


def with_month_and_day(column: str, columns: Columns) -> list[str]:
    """A column of years takes in the months and days that stand in columns of their own."""
    cells = list(columns[column])
    if names.role(column) != "year":
        return cells
    for length, words in enumerate((("month", "月", "月份"), ("day", "日"))):
        if part := next(filter(None, (find(word, columns) for word in words)), None):
            cells = [
                f"{date}-{more}" if date and more.isdigit() and date.count("-") == length else date
                for date, more in zip(cells, columns[part], strict=True)
            ]
    return cells


def looks_segmented(texts: Sequence[str]) -> bool:
    """Chinese with a space after nearly every word."""
    chosen = [text[:1000] for text in sample(texts)]
    runs = [run for text in chosen for run in _HAN_RUNS.finditer(text)]
    spaced = sum(bool(run[1]) for run in runs)
    length = sum(len(run[0]) for run in runs) - spaced
    if len(runs) < 2.5 * len(chosen) or spaced < 0.6 * len(runs):
        return False
    return 1.2 < length / len(runs) < 3


def _text_score(name: str, cells: Sequence[str], alone: bool) -> float:
    filled = [cell for cell in cells if cell not in PLACEHOLDERS]
    chosen = [cell[:2000] for cell in sample(filled)]
    counts = [len(_WORDS.findall(_NOT_WORDS.sub(" ", cell))) for cell in chosen]
    if not any(counts):
        return 0
    words, varied = sum(counts) / len(counts), len(set(chosen)) / len(chosen)
    role = names.role(name)
    if role in ("text", "abstract"):
        weight = 20.0 if role == "text" else 3.0
    elif names.hints_no_text(name) or role not in ("", "title"):
        weight = 0.2
    else:
        weight = 3.0 if names.hints_text(name) else 1.0
    # Labels, places and people's names are words too, but too few to be a text.
    needed = 0 if weight > 1 or role == "title" or alone else 4 if weight < 1 else 2.6 - varied
    dates = read_dates(chosen[:50], numbers=False)
    if words < needed or sum(map(bool, dates.values)) > 0.8 * len(dates.values):
        return 0
    return weight * words * varied * len(filled) / len(cells)


def _date_score(name: str, cells: Sequence[str]) -> float:
    filled = [cell for cell in cells if cell not in PLACEHOLDERS]
    chosen = sample(filled)
    named = bool(names.hints_date(name))
    dates = read_dates(chosen, numbers=named)
    read = [date for date in dates.values if date]
    share = (len(read) + len(dates.ambiguous) + len(dates.yearless) / 2) / max(len(chosen), 1)
    if share < (0.3 if named else 0.8):
        return 0
    if not named and all(cell.replace(".", "", 1).isdigit() for cell in chosen):
        # Prices and counts can look like years. Years are recent and repeat; ids do not repeat.
        years = len(read) == len(chosen) and all(len(d) == 4 and "1900" <= d < "2040" for d in read)
        if not years or len(set(read)) == len(read) or not name.startswith("column "):
            return 0
    precise = sum(map(len, read)) / max(len(read), 1) / 100 if read else 0.1
    trust = 0.3 if names.hints_other_date(name) else 1.5 if named else 1
    return trust * (share * len(filled) / len(cells) + precise)
