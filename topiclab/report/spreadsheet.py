"""CSV files in which users' text stays text."""

import re

import pandas as pd

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = r"[+-]?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][+-]?[0-9]+)?%?"
_SIGNS = r"[+\-/＋－]+|[=@＝＠]"  # Labels such as "+", "--" and "+/-" have nothing to work out.
_HARMLESS = re.compile(f"{_NUMBER}|{_SIGNS}")


def inert(cell: object) -> object:
    """The cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell):
        return "'" + cell
    return cell


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with a BOM, for Excel."""
    safe = table.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(inert))
    text = safe.rename(columns=inert).to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")
