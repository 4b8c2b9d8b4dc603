import io
from pathlib import Path

import pandas as pd
import pytest

from topiclab.report.spreadsheet import csv_bytes
from topiclab.workspace.atomic import replacing, write_bytes


def test_no_cell_or_header_can_run_as_a_formula():
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\t1", "-3.5", "a=b", "中文\r\n换行"]
    data = csv_bytes(pd.DataFrame({"=head": cells, "n": -1.5}))
    assert data.startswith(b"\xef\xbb\xbf")
    back = pd.read_csv(io.BytesIO(data))
    assert back["'=head"].tolist() == [*("'" + cell for cell in cells[:6]), *cells[6:]]
    assert set(back["n"]) == {-1.5}


def test_signs_and_numbers_come_back_as_they_are():
    labels = ["+", "-", "++", "--", "+/-", "－", "=", "+1", "-.5", "-5%", "-1e-3"]
    formulas = ["+-A1", "--cmd", "-1+1", "=+", "-\n=1", "+e1"]
    data = csv_bytes(pd.DataFrame({"label": labels + formulas}))
    back = pd.read_csv(io.BytesIO(data))["label"].tolist()
    assert back == labels + ["'" + cell for cell in formulas]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "kept").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as file:
        file.write(b"half")
        raise OSError("full")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("kept", "old")]


def test_a_write_waits_for_a_reader_as_on_windows(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def busy(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", busy)
    write_bytes(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
