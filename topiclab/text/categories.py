"""A column as people type it -> categories."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from topiclab.arrays import Ints

# What R, pandas, Excel, SQL, Stata and people write in a cell that has no value.
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "#null!", ".", "?"}
_REGIONS = {"eu", "emea", "apac", "latam", "asia", "europe"}
"""Beside one of these, NA is North America."""


def category_key(value: str) -> str:
    """One spelling for "Good", " good" and "ＧＯＯＤ", and for "1" and "1.0"."""
    key = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", key)


def spellings(column: pd.Series) -> dict[str, Counter[str]]:
    """Each category's key, and how often each spelling of it occurs. "" stands for no value."""
    counts = column.value_counts(sort=False).sort_index()
    keys = {value: category_key(value) for value in counts.index}
    missing = _MISSING - {"na"} if _REGIONS.intersection(keys.values()) else _MISSING
    found: dict[str, Counter[str]] = {}
    for value, key in keys.items():
        found.setdefault("" if key in missing else key, Counter())[value] = int(counts[value])
    return found


def categories(column: pd.Series) -> tuple[list[str], Ints]:
    """The categories in order, by their commonest spellings, and each row's; -1 for none."""
    found = spellings(column)
    order = sorted(filter(None, found), key=_numbers_first)
    names = [_commonest(found[key]) for key in order]
    numbers = {value: number for number, key in enumerate(order) for value in found[key]}
    return names, np.array([numbers.get(value, -1) for value in column.tolist()], np.int64)


def _commonest(typed: Counter[str]) -> str:
    stripped = Counter[str]()
    for value, times in typed.items():
        stripped[value.strip()] += times
    return min(stripped, key=lambda value: (-stripped[value], value))


def _numbers_first(key: str) -> tuple[bool, float, str]:
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", key)
    return not is_number, float(key) if is_number else 0, key
