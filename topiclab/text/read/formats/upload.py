"""Everything that the user gave -> tables, with a report on each file."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from topiclab.errors import TopicLabError
from topiclab.text.corpus import FileReport, Source
from topiclab.text.read.formats import prose
from topiclab.text.read.formats.limits import Allowance, check_bytes, check_size
from topiclab.text.read.formats.table import Prose, Table, tidy
from topiclab.text.read.settings import ALL_SHEETS, ReadSettings
from topiclab.translations import Message, message

_MOST_NOTES = 20


class Part(NamedTuple):
    """origin: the fields that tell this file's rows from the others', "file" and "folder".

    rows: the number of each row, as it is shown.
    """

    name: str
    table: Table
    origin: dict[str, str]
    rows: Sequence[int]


def read_tables(
    sources: Sequence[Source], settings: ReadSettings
) -> tuple[list[Part], list[FileReport], list[Message]]:
    """One unreadable file among readable ones is skipped, and named in the notes."""
    from topiclab.text.read.formats.kinds import read_file  # brings in every format's library

    check_bytes(sum(len(source.data) for source in sources))
    allowance = Allowance()
    files = [f for s in sources for f in read_file(tidy(s.name), s.data, settings, allowance)]
    if any(not file.name.lower().startswith("readme") for file in files):
        skipped = [file.name for file in files if file.name.lower().startswith("readme")]
        files = [file for file in files if file.name not in skipped]
        notes = [message("{name} was skipped: it describes the data.", name=n) for n in skipped]
    else:
        notes = []
    folders = _own_folders([file.folder for file in files])
    running = [file.content for file in files if isinstance(file.content, Prose)]
    unit = settings.unit or (prose.guess_unit(running, any(folders)) if running else "")

    # Files of one document each have no rows to speak of, so those are counted through.
    all_tables = not running and any(
        isinstance(file.content, Table) and len(file.content) > 1 for file in files
    )
    parts, reports, failures, rows = [], [], [], 0
    for (name, _, content), folder in zip(files, folders, strict=True):
        own_unit = unit if isinstance(content, Prose) else ""
        if isinstance(content, Prose):
            texts = list(filter(None, prose.documents(content, unit)))
            content = Table(content.kind, {"text": texts}, content.notes, content.encoding)
        if isinstance(content, TopicLabError) or not len(content):
            failures.append(
                content if isinstance(content, TopicLabError) else _empty(name, content)
            )
            continue
        numbers = _row_numbers(content) if all_tables else range(rows + 1, rows + len(content) + 1)
        check_size(name, rows := rows + len(content))
        origin = {"file": name} if len(files) > 1 else {}
        origin |= {"folder": folder} if any(folders) else {}
        parts.append(Part(name, content, origin, numbers))
        sheets = (content.sheet, content.sheets)
        reports.append(
            FileReport(name, content.kind, len(content), content.encoding, *sheets, own_unit)
        )
        notes += content.notes
    if not parts:
        if failures:
            raise failures[0]
        raise TopicLabError("There is no file to read. If you gave a zip, it is empty.")
    if failures:
        lost = message(
            "{count:,} of {total:,} files could not be read, and were skipped.",
            count=len(failures),
            total=len(files),
        )
        notes = [lost, *(error.message for error in failures), *notes]
    if len(notes) > _MOST_NOTES:
        more = message("There are {count:,} more notes like these.", count=len(notes) - _MOST_NOTES)
        notes = [*notes[:_MOST_NOTES], more]
    return parts, reports, notes


def _row_numbers(table: Table) -> Sequence[int]:
    if table.sheet != ALL_SHEETS:
        return range(1, len(table) + 1)
    sheets = groupby(table.columns["sheet"])
    return [number for _, rows in sheets for number, _ in enumerate(rows, 1)]


def _empty(name: str, table: Table) -> TopicLabError:
    if table.columns.keys() - {"text"} or (table.columns and table.kind in ("CSV", "Excel")):
        return TopicLabError(
            "{name} has a header but no rows under it. Check that the export finished.", name=name
        )
    return TopicLabError("{name} is empty. Check that it was saved, and give it again.", name=name)


def _own_folders(folders: list[str]) -> list[str]:
    """Each folder without the outer ones that all files share."""
    paths = [folder.split("/") for folder in folders]
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))))
    return ["/".join(path[shared:]) for path in paths]
