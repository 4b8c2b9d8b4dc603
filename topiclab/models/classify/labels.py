"""A column of labels as people type it -> classes."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from topiclab.arrays import Ints
from topiclab.errors import TopicLabError
from topiclab.text.corpus import Corpus
from topiclab.text.listing import listed
from topiclab.translations import Message, message

MOST_CLASSES = 100
FEWEST_EXAMPLES = 5  # three to learn from, one to validate on and one to test on

# What R, pandas, Excel, SQL, Stata and people write in a cell that has no value.
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "#null!", ".", "?"}
_LABEL_NAME = re.compile(
    r"label|class|categor|sentiment|target|标签|標籤|类别|類別|分类|情感", re.I
)


def class_key(value: str) -> str:
    """One spelling for "Good", " good" and "ＧＯＯＤ", and for "1" and "1.0"."""
    key = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    key = re.sub(r"^(-?\d+)\.0+$", r"\1", key)
    return "" if key in _MISSING else key


def label_columns(corpus: Corpus) -> list[str]:
    """The columns that could hold classes, likeliest first."""
    found = []
    for name, column in corpus.fields.items():
        sizes = column.value_counts()
        if len(sizes) <= 3 * MOST_CLASSES:
            sizes = sizes.groupby(sizes.index.map(class_key)).sum().drop("", errors="ignore")
            if len(sizes) <= MOST_CLASSES and (sizes >= FEWEST_EXAMPLES).sum() >= 2:
                found.append((not _LABEL_NAME.search(str(name)), len(sizes), str(name)))
    return [name for *_, name in sorted(found, key=lambda column: column[:2])]


def label_column(corpus: Corpus, asked: str | None) -> str:
    """The column that was asked for, or the likeliest."""
    names = [str(name) for name in corpus.fields]
    if asked is None:
        likely = label_columns(corpus) or [name for name in names if _LABEL_NAME.search(name)]
        if not likely:
            raise TopicLabError(
                "No column looks like labels. Add a column that gives the class of some rows, "
                "with at least {least} examples of each of two or more classes.",
                least=FEWEST_EXAMPLES,
            )
        return likely[0]
    for alike in (str, lambda name: name.strip().casefold()):
        if matches := [name for name in names if alike(name) == alike(asked)]:
            return matches[0]
    if asked in (*corpus.reading.text_columns, corpus.reading.date_column):
        raise TopicLabError(
            "The column “{column}” is read as the text or the date, so it cannot also be the "
            "labels. Choose another column for one of them.",
            column=asked,
        )
    raise TopicLabError(
        "There is no column “{column}” to take labels from. The columns are: {columns}.",
        column=asked,
        columns=listed(list(corpus.reading.columns) or names, 12),
    )


def read_labels(column: pd.Series) -> tuple[list[str], Ints, list[Message]]:
    """The classes in order, each row's class (-1 for none), and notes on what was tidied."""
    spellings: dict[str, Counter[str]] = {}
    keys = {}
    for value, times in Counter(column.tolist()).items():
        keys[value] = class_key(value)
        spellings.setdefault(keys[value], Counter())[value.strip()] += times
    notes = []
    if blanks := [value for value in spellings.pop("", ()) if value]:
        notes.append(message("Read as having no label: {values}.", values=listed(blanks, 12)))
    order = sorted(spellings, key=lambda k: (0, float(k), k) if _is_number(k) else (1, 0, k))
    classes = [spellings[key].most_common(1)[0][0] for key in order]
    if merged := [" = ".join(spellings[key]) for key in order if len(spellings[key]) > 1]:
        notes.append(message("Read as one class: {values}.", values=listed(merged, 12)))
    numbers = {key: i for i, key in enumerate(order)}
    labels = np.array([numbers.get(keys[value], -1) for value in column.tolist()], np.int64)
    _check(str(column.name), classes, int((labels >= 0).sum()))
    return classes, labels, notes


def _is_number(key: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", key))


def _check(column: str, classes: list[str], labelled: int) -> None:
    if not classes:
        raise TopicLabError(
            "The column “{column}” is empty. Label some rows in it, or choose another column.",
            column=column,
        )
    if len(classes) == 1:
        raise TopicLabError(
            "The column “{column}” has only one class, “{label}”, and a classifier needs two or "
            "more. Empty cells count as unlabelled, so give the other class a name too.",
            column=column,
            label=classes[0][:40],
        )
    if len(classes) > 2 and len(classes) > 0.8 * labelled:
        raise TopicLabError(
            "The column “{column}” has {classes} different values in {rows} rows, so it looks like "
            "identifiers or measurements. Choose a column in which each class appears many times.",
            column=column,
            classes=len(classes),
            rows=labelled,
        )
    if len(classes) > MOST_CLASSES:
        raise TopicLabError(
            "The column “{column}” has {classes} different values, and the limit is {most} "
            "classes. Merge them into broader classes, or choose another column.",
            column=column,
            classes=len(classes),
            most=MOST_CLASSES,
        )
