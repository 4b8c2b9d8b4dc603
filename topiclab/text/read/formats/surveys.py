"""A second row of headers, as survey tools write it."""

from collections.abc import Callable

from topiclab.text.read.names import PLACEHOLDERS, hints_date, role

Row = list[str]

FILLERS = ("Response", "Open-Ended Response")  # SurveyMonkey's


def merged_header(header: Row, body: list[Row], is_typed: Callable[[str], bool]) -> Row | None:
    """The columns' names if the first row of `body` is a header too; else None."""
    second, below = body[0], body[1:41]
    second = second + [""] * (len(header) - len(second))
    over_numbers = []
    for at, head in enumerate(second):
        cells = [row[at] for row in below if at < len(row) and row[at]]
        if len(cells) > len(below) / 2 and all(map(is_typed, cells)):
            over_numbers.append(head)
    if not any(second) or any(map(is_typed, over_numbers)):
        return None
    header = header + [""] * (len(second) - len(header))
    words = [head for head in over_numbers if head not in PLACEHOLDERS]
    fills_gaps = any(part and not name for name, part in zip(header, second, strict=True))
    blank_start = bool(over_numbers) and not second[0] and bool(header[0])
    if FILLERS[1] in second or (blank_start and (fills_gaps or FILLERS[0] in second)):
        return _with_parts(header, second)
    # Qualtrics writes each question under its code. Scripts name the code, so that stays.
    unlike = len(set(words)) > 2 or any(role(word) or hints_date(word) for word in words)
    if unlike and len(words) == len(over_numbers) and second not in (header, *below):
        return [name or part for name, part in zip(header, second, strict=True)]
    return None


def _with_parts(questions: Row, parts: Row) -> Row:
    """A question stands only over the first of its parts."""
    names, question = [], ""
    for given, part in zip(questions, parts, strict=True):
        question = given or question
        names.append(" - ".join(filter(None, (question, "" if part in FILLERS else part))))
    return names
