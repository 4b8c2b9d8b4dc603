"""SPSS and Stata data files."""

import io
import re

from topiclab.text.read.formats.limits import check_size
from topiclab.text.read.formats.table import Table, cell, damaged, unique_names

# Stata's older files open with their version, the byte order, a one and a spare byte.
_STATA = re.compile(rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01.{0,6}\x00", re.S)


def read_statistical(name: str, data: bytes, encoding: str | None) -> Table | None:
    """Coded answers are read as their labels. None if `data` is neither kind of file."""
    kind = "SPSS" if data.startswith((b"$FL2", b"$FL3")) else "Stata" if _STATA.match(data) else ""
    if not kind:
        return None
    import pyreadstat

    read = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(data), metadataonly=True, encoding=encoding)
        check_size(name, about.number_rows or 0, about.number_columns or 0)
        values, about = read(io.BytesIO(data), output_format="dict", encoding=encoding)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError):
        raise damaged(name, kind) from None
    columns = []
    for variable, column in values.items():
        labels = about.variable_value_labels.get(variable, {})
        columns.append([cell(labels.get(value, value)) for value in column])
    return Table(kind, dict(zip(unique_names(map(cell, values)), columns, strict=True)))
