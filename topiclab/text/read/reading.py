"""Files -> Corpus."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby

import pandas as pd

from topiclab.errors import TopicLabError
from topiclab.text.corpus import Corpus, Reading, Source
from topiclab.text.listing import listed
from topiclab.text.read import columns as guessing
from topiclab.text.read.columns import PLACEHOLDERS
from topiclab.text.read.dates import read_dates
from topiclab.text.read.formats.limits import check_size
from topiclab.text.read.formats.table import stacked, unique_names
from topiclab.text.read.formats.upload import Part, read_tables
from topiclab.text.read.names import role
from topiclab.text.read.passages import passages
from topiclab.text.read.settings import ReadSettings
from topiclab.translations import Message, message, translatable

__all__ = ["ReadSettings", "first_rows", "read_corpus"]

_MOST_KEYWORDS = 5000


@dataclass(frozen=True)
class _Batch:
    """The rows of neighbouring files that have the same columns, which are guessed together."""

    name: str
    columns: dict[str, list[str]]
    origin: dict[str, list[str]]
    token_columns: frozenset[str]
    rows: list[int]


def read_corpus(sources: Sequence[Source], settings: ReadSettings = ReadSettings()) -> Corpus:
    """The documents in the files. `Corpus.reading` says what was guessed and what was left out."""
    parts, files, notes = read_tables(sources, settings)
    batches = _batches(parts)
    found = tuple(dict.fromkeys(name for batch in batches for name in batch.columns))
    for wanted in filter(None, (*settings.text_columns, settings.date_column)):
        if not guessing.find(wanted, found):
            raise TopicLabError(
                "There is no column “{column}”. The columns are: {columns}.",
                column=wanted,
                columns=listed(found, 30),
            )
    pieces: list[Corpus] = []
    failures = []
    for batch in batches:
        try:
            pieces.append(_documents(batch, settings))
        except TopicLabError as error:
            failures.append(error)
    if not pieces:
        raise failures[0]
    notes += [error.message for error in failures]
    corpus = _joined(pieces, Reading(files, found, notes=notes))
    corpus = _in_passages(corpus, settings.passage_words) if settings.passage_words else corpus
    check_size(sources[0].name, len(corpus))
    return corpus


def first_rows(
    sources: Sequence[Source], settings: ReadSettings, count: int = 20
) -> tuple[pd.DataFrame, Reading]:
    """The top of the table as it was found, for choosing columns when none could be guessed."""
    parts, files, notes = read_tables(sources, settings)
    top = [{name: cells[:count] for name, cells in p.table.columns.items()} for p in parts[:count]]
    rows = pd.DataFrame(stacked(top, parts[0].name))
    return rows.head(count), Reading(files, tuple(rows), notes=notes)


def _batches(parts: list[Part]) -> list[_Batch]:
    batches = []
    for _, group in groupby(parts, lambda part: part.table.columns.keys()):
        same = list(group)
        name = same[0].name
        origin = [{key: [v] * len(p.table) for key, v in p.origin.items()} for p in same]
        columns = stacked([part.table.columns for part in same], name)
        tokens = frozenset.intersection(*(part.table.token_columns for part in same))
        rows = [row for part in same for row in part.rows]
        batches.append(_Batch(name, columns, stacked(origin, name), tokens, rows))
    return batches


def _documents(batch: _Batch, settings: ReadSettings) -> Corpus:
    columns = batch.columns
    named = (guessing.find(wanted, columns) for wanted in settings.text_columns)
    chosen = tuple(dict.fromkeys(filter(None, named))) or guessing.guess_text(columns)
    if not chosen:
        raise TopicLabError(
            "{name} has no text column: {columns} hold only numbers, dates, links, labels or "
            "nothing. Check the file, its sheet and its separator, or name the text column.",
            name=batch.name,
            columns=listed(columns, 30),
        )
    cells = [["" if cell in PLACEHOLDERS else cell for cell in columns[name]] for name in chosen]
    texts = (
        cells[0]
        if len(cells) == 1
        else ["\n".join(filter(None, r)) for r in zip(*cells, strict=True)]
    )
    if not any(texts):
        raise TopicLabError(
            "The column “{column}” of {name} is empty. Choose another as the text: {columns}.",
            column=", ".join(chosen),
            name=batch.name,
            columns=listed(columns, 30),
        )
    empty_rows = texts.count("")
    kept = [settings.keep_empty_rows or bool(text) for text in texts]
    texts = list(compress(texts, kept))
    rest = {name: list(compress(column, kept)) for name, column in columns.items()}

    records = guessing.is_bibliographic(columns)
    roles = guessing.by_role(rest) if records else {}
    if settings.date_column is None:
        date_column = guessing.guess_date(rest, chosen)
    else:
        date_column = guessing.find(settings.date_column, columns)
    dates: list[str | None] = [None] * len(texts)
    notes: list[Message] = []
    if date_column:
        spare = rest.get(roles.get("year", "")) if settings.date_column is None else None
        written = guessing.with_month_and_day(date_column, rest)
        dates, notes = _dates(date_column, written, spare, settings.date_order)
    keywords = _keywords(rest[roles["keywords"]]) if "keywords" in roles else ()

    # A year is also something to group by, and a title is how a record is recognised.
    used = {name for name in chosen if not (records and role(name) == "title")}
    if date_column and not records and any(len(cell) > 4 for cell in rest[date_column]):
        used.add(date_column)
    fields = [(name, column) for name, column in rest.items() if name not in used]
    fields += [(name, list(compress(column, kept))) for name, column in batch.origin.items()]
    frame = pd.DataFrame(
        dict(zip(unique_names(name for name, _ in fields), (c for _, c in fields), strict=True)),
        index=pd.RangeIndex(len(texts)),
        dtype=str,
    )
    segmented = settings.segmented
    if segmented is None:
        segmented = set(chosen) <= batch.token_columns or guessing.looks_segmented(
            list(filter(None, texts))
        )
    reading = Reading([], (), chosen, date_column, empty_rows, notes)
    rows = tuple(compress(batch.rows, kept))
    return Corpus(texts, dates, frame, segmented, keywords, reading, rows=rows)


def _dates(
    column: str, cells: list[str], years: list[str] | None, order: str | None
) -> tuple[list[str | None], list[Message]]:
    """A record that lacks a full date falls back on its year."""
    cells = ["" if cell in PLACEHOLDERS else cell for cell in cells]
    read = read_dates(cells, order)
    if years and not all(read.values):
        cells = [c if d or not y else y for c, d, y in zip(cells, read.values, years, strict=True)]
        read = read_dates(cells, order)
    causes = (
        (
            read.yearless,
            translatable(
                "{count:,} date(s) in “{column}” have no year, such as “{example}”, and were "
                "left undated."
            ),
        ),
        (
            read.ambiguous,
            translatable(
                "{count:,} date(s) in “{column}” could be read with day and month either way "
                "round, such as “{example}”, and were left undated. Set the date order to read "
                "them."
            ),
        ),
        (
            read.unreadable,
            translatable(
                "{count:,} value(s) in “{column}” are not dates, such as “{example}”, and were "
                "left undated."
            ),
        ),
    )
    notes = [
        Message(template, {"count": len(left), "column": column, "example": left[0][:40]})
        for left, template in causes
        if left
    ]
    if read.order:
        notes.append(
            message(
                "Dates in “{column}” were read as {order}, the only order that fits them all.",
                column=column,
                order="/".join(read.order.upper()),
            )
        )
    return read.values, notes


def _keywords(cells: list[str]) -> tuple[str, ...]:
    counts = Counter(
        word.strip().lower() for cell in cells for word in re.split("[;；,，、]", cell)
    )
    return tuple(word for word, _ in counts.most_common(_MOST_KEYWORDS) if word)


def _joined(pieces: list[Corpus], reading: Reading) -> Corpus:
    readings = [piece.reading for piece in pieces]
    notes = [*reading.notes, *(note for part in readings for note in part.notes)]
    if empty := sum(part.empty_rows for part in readings):
        notes.append(message("{count:,} row(s) have no text and are not documents.", count=empty))
    rows = tuple(row for piece in pieces for row in piece.rows)
    counted_through = rows == tuple(range(1, len(rows) + 1))
    return Corpus(
        [text for piece in pieces for text in piece.texts],
        [date for piece in pieces for date in piece.dates],
        pd.concat([piece.fields for piece in pieces], ignore_index=True).fillna(""),
        all(piece.segmented for piece in pieces),
        tuple(dict.fromkeys(word for piece in pieces for word in piece.keywords)),
        replace(
            reading,
            text_columns=tuple(dict.fromkeys(c for part in readings for c in part.text_columns)),
            date_column=next(filter(None, (part.date_column for part in readings)), None),
            empty_rows=empty,
            notes=notes,
        ),
        rows=() if counted_through else rows,
    )


def _in_passages(corpus: Corpus, size: int) -> Corpus:
    """Each passage keeps its document's date and fields, and gains that document's number."""
    split = [passages(text, size) or [text] for text in corpus.texts]
    rows = [row for row, parts in enumerate(split) for _ in parts]
    if len(rows) == len(corpus):
        return corpus
    fields = corpus.fields.iloc[rows].reset_index(drop=True)
    fields[unique_names([*fields, "document"])[-1]] = [str(row + 1) for row in rows]
    note = message(
        "{documents:,} document(s) were split into {passages:,} passages of about {words} words.",
        documents=corpus.documents,
        passages=len(rows) - corpus.texts.count(""),
        words=size,
    )
    return replace(
        corpus,
        texts=[part for parts in split for part in parts],
        dates=[corpus.dates[row] for row in rows],
        fields=fields,
        origins=tuple(rows),
        rows=tuple(corpus.rows[row] for row in rows) if corpus.rows else (),
        reading=replace(corpus.reading, notes=[*corpus.reading.notes, note]),
    )
