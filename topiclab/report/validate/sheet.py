"""The sample as a workbook to fill in, and the answers in one that comes back."""

import io
import re
import unicodedata
from collections.abc import Mapping

from topiclab.errors import TopicLabError
from topiclab.models.topics.edits import OTHER
from topiclab.models.validate.record import Validation
from topiclab.report.export.workbook import write_text
from topiclab.text.corpus import Source
from topiclab.text.listing import listed, shortened
from topiclab.text.read.reading import read_corpus
from topiclab.text.read.settings import ReadSettings
from topiclab.translations import LANGUAGES, speaking, t

ID = "ID"
"""The heading of the column that ties a row to its document, however the sheet is sorted."""
_LONGEST_TEXT = 3000
_NUMBERED = re.compile(r"(\d{1,4})(\.0*|\. .*|[.、]?\s*[^\W\d]\D*)?")


def choices(labels: Mapping[int, str]) -> dict[int, str]:
    return {**labels, OTHER: f"{OTHER}. {t('None of these')}"}


def coding_sheet(
    validation: Validation, labels: Mapping[int, str], texts: Mapping[str, str]
) -> bytes:
    """texts: by fingerprint. Nothing in the workbook tells what the model said."""
    import xlsxwriter

    tasks, options = [validation.tasks[i] for i in validation.of("coding")], choices(labels)
    words = {topic.number: listed(topic.words) for topic in validation.topics}
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        sheet, codebook = book.add_worksheet(t("Documents")), book.add_worksheet(t("Topics"))
        sheet.write_row(0, 0, [ID, t("Text"), t("Topic")], bold)
        sheet.freeze_panes(1, 0)
        for column, width in enumerate((16, 100, 40)):
            sheet.set_column(column, column, width, wrapped)
        for row, task in enumerate(tasks, 1):
            sheet.write_string(row, 0, _id(task.document))
            write_text(sheet, row, 1, shortened(texts.get(task.document, ""), _LONGEST_TEXT))
        source = f"='{codebook.name}'!$A$2:$A${len(options) + 1}"
        rule = {"validate": "list", "source": source, "show_error": False}
        sheet.data_validation(1, 2, len(tasks), 2, rule)

        codebook.write_row(0, 0, [t("Topic"), t("Top words")], bold)
        codebook.set_column(0, 1, 60)
        for row, (number, label) in enumerate(options.items(), 1):
            write_text(codebook, row, 0, label)
            write_text(codebook, row, 1, words.get(number, ""))
    return buffer.getvalue()


def sheet_answers(
    validation: Validation, labels: Mapping[int, str], source: Source
) -> dict[int, int | None]:
    """By task. A topic is given by its entry in the list, its number or its name."""
    tasks = {_id(validation.tasks[i].document): i for i in validation.of("coding")}
    table = read_corpus([source], ReadSettings(text_columns=(ID,), date_column="", header_row=1))
    headings = [name for name in table.fields if name.strip() in _in_every_language("Topic")]
    headings += [name for name in table.reading.columns[2:3] if name in table.fields]
    if not any(text.strip() in tasks for text in table.texts):
        raise TopicLabError("{name} is not the sheet of this sample.", name=source.name)
    cells = table.fields[headings[0]] if headings else [""] * len(table)
    names = {_bare(label.partition(". ")[2]): number for number, label in labels.items()}
    for word in (*_in_every_language("None of these"), *_in_every_language("Other")):
        names.setdefault(_bare(word), OTHER)
    answers: dict[int, int | None] = {}
    for row, key, typed in zip(table.row_numbers, table.texts, cells, strict=True):
        if key.strip() in tasks and typed.strip():
            numbered = _NUMBERED.fullmatch(_bare(typed))
            number = names.get(_bare(typed), int(numbered[1]) if numbered else None)
            if number not in (*labels, OTHER):
                raise TopicLabError(
                    "Row {row} of {name} has “{typed}”, which is not one topic of the list.",
                    row=int(row) + 1,
                    name=source.name,
                    typed=typed[:40],
                )
            answers[tasks[key.strip()]] = number
    if not answers:
        raise TopicLabError("The Topic column of {name} is empty or missing.", name=source.name)
    return answers


def _id(fingerprint: str) -> str:
    """Excel would take some fingerprints for numbers."""
    return f"d{fingerprint}"


def _bare(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _in_every_language(text: str) -> set[str]:
    found = set()
    for code in LANGUAGES:
        with speaking(code):
            found.add(t(text))
    return found
