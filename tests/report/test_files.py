import io

import pandas as pd
import pytest

from topiclab.report.files import csv_bytes, replacing


def test_no_cell_or_header_can_run_as_a_formula():
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\t1", "-3.5", "a=b", "中文\r\n换行"]
    data = csv_bytes(pd.DataFrame({"=head": cells, "n": -1.5}))
    assert data.startswith(b"\xef\xbb\xbf")
    back = pd.read_csv(io.BytesIO(data))
    assert back["'=head"].tolist() == [*("'" + cell for cell in cells[:6]), *cells[6:]]
    assert set(back["n"]) == {-1.5}


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "kept").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as file:
        file.write(b"half")
        raise OSError("full")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("kept", "old")]
