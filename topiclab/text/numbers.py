"""Ratings, prices and counts as people type them -> numbers."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from topiclab.arrays import Floats, Ints
from topiclab.text.categories import categories, category_key

_NUMERALS = {"零": 0, "两": 2, **{c: n for n, c in enumerate("一二三四五六七八九十", 1)}}
_TIMES = {"": 1, "k": 1e3, "千": 1e3, "w": 1e4, "万": 1e4, "亿": 1e8}
_NUMBER = re.compile(
    r"[$¥€£]?\s*(?P<value>[-+]?\d+(?:\.\d+)?)\s*(?P<times>[k千w万亿]?)\+?\s*"
    r"(?:元|%|(?P<rated>颗?星|分|★|stars?|(?:/|out of)\s*(?P<of>\d+)(?: stars)?))?"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_IN_WORDS = re.compile(rf"^[{''.join(_NUMERALS)}](?=颗?星$|分$)")
_STARS = re.compile("[★⭐]+☆*")


@dataclass(frozen=True)
class Numbers:
    """names, codes: as `categories` gives them. of_names: each name's number, or NaN.

    rated: whether any is written as a rating. scales: two names on different scales, if any are.
    """

    names: list[str]
    codes: Ints
    of_names: Floats
    rated: bool
    scales: tuple[str, ...]

    @property
    def values(self) -> Floats:
        return np.append(self.of_names, np.nan)[self.codes]

    @property
    def unread(self) -> Ints:
        """The code of each row that holds something other than a number."""
        return np.asarray(self.codes[(self.codes >= 0) & np.isnan(self.values)])

    @property
    def mostly(self) -> bool:
        return len(self.names) > 1 and len(self.unread) <= 0.1 * int(np.sum(self.codes >= 0))


def numbers_in(column: pd.Series) -> Numbers:
    names, codes = categories(column)
    found = [_NUMBER.fullmatch(_in_digits(name)) for name in names]
    values = np.array([float(m["value"]) * _TIMES[m["times"]] if m else np.nan for m in found])
    out_of = {int(m["of"]): name for m, name in zip(found, names, strict=True) if m and m["of"]}
    bare = [place for place, m in enumerate(found) if m and not m["of"]]
    # Beside 8/10, three or more values that never pass 5 are out of five.
    if len(out_of) == 1 and len(bare) > 2 and 2 * values[bare].max() <= min(out_of):
        out_of[0] = names[bare[-1]]
    scales = tuple(out_of.values())[:2] if len(out_of) > 1 else ()
    return Numbers(names, codes, values, any(m and m["rated"] for m in found), scales)


def rating_categories(column: pd.Series) -> tuple[list[str], Ints]:
    """As `categories`, but "3星", "3 分" and "★★★" are one, named "3"."""
    found = numbers_in(column)
    if not (found.mostly and found.rated) or found.scales:
        return found.names, found.codes
    same: dict[float | str, list[int]] = {}
    for code in np.argsort(found.of_names, kind="stable").tolist():
        value = found.of_names[code]
        same.setdefault(found.names[code] if np.isnan(value) else value, []).append(code)
    if len(same) == len(found.names):
        return found.names, found.codes
    merged = np.full(len(found.names) + 1, -1)
    for number, codes in enumerate(same.values()):
        merged[codes] = number
    names = [value if isinstance(value, str) else f"{value:g}" for value in same]
    return names, merged[found.codes]


def _in_digits(name: str) -> str:
    key = category_key(name).replace("\ufe0f", "")
    if _STARS.fullmatch(key):
        return f"{len(key.rstrip('☆'))}★"
    key = _IN_WORDS.sub(lambda numeral: str(_NUMERALS[numeral[0]]), key)
    return _THOUSANDS.sub("", key).replace(",", ".")
