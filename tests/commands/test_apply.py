"""What `apply` reads and writes, alike for topics and for a classifier."""

import pandas as pd
import pytest

from tests.planted import themed_table
from topiclab.cli import main

SIGNS = {"sport": "+", "food": "-", "space": "+/-", "money": "=1+1"}
EMPTY = [3, 6, 29]


def reviews(**options):
    table = themed_table(**options).rename(columns={"text": "review"})
    table.loc[EMPTY, "review"] = ""
    return table.assign(label=table["label"].map(SIGNS), id=table.index + 1)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    reviews().to_csv(source := folder / "reviews.csv", index=False)
    assert main(["analyze", str(source), "--out", str(folder), "--k", "4"]) == 0
    flags = "--label-column", "label", "--models", "baseline"
    assert main(["classify", str(source), "--out", str(folder), *flags]) == 0
    return folder


@pytest.fixture(params=["topics", "classifier"])
def apply(request, saved, tmp_path):
    def run(*tables, out="out.csv", flags=()):
        files = [tmp_path / f"new{number}.csv" for number in range(len(tables))]
        for table, file in zip(tables, files, strict=True):
            table.to_csv(file, index=False)
        chosen = "--model", request.param, "--out", tmp_path / out, *flags
        return main(list(map(str, ["apply", saved, *files, *chosen])))

    return run


def test_analyze_keeps_a_line_for_each_row_of_the_table(saved):
    documents = pd.read_csv(saved / "documents.csv")
    assert documents["row"].tolist() == documents["id"].tolist() == list(range(1, 161))
    assert documents.index[documents["topic"].isna()].tolist() == EMPTY
    assert set(documents["set_aside"][EMPTY]) == {"No text"}
    for name in ("split.csv", "test_predictions.csv"):
        assert not {*pd.read_csv(saved / name)["row"]} & {row + 1 for row in EMPTY}


def test_results_can_be_pasted_beside_the_table(apply, tmp_path):
    new = reviews(documents=30, seed=1)
    assert apply(new) == 0
    out = pd.read_csv(tmp_path / "out.csv")
    assert out["row"].tolist() == out["id"].tolist() == list(range(1, 31))
    assert out["text"].fillna("").tolist() == new["review"].tolist()
    assert out.index[out.iloc[:, 1].isna()].tolist() == EMPTY
    assert set(out["label"].dropna()) == {"+", "-", "+/-", "'=1+1"}


def test_a_workbook_holds_what_the_csv_file_does(apply, tmp_path):
    for out in ("out.csv", "out.XLSX", "out.XLSX"):
        assert apply(reviews(documents=30, seed=1), out=out) == 0
    book = pd.read_excel(tmp_path / "out.XLSX", engine="calamine")
    table = pd.read_csv(tmp_path / "out.csv").replace("'=1+1", "=1+1")
    table = table.rename(columns=lambda name: name.removeprefix("'"))
    pd.testing.assert_frame_equal(book, table, check_dtype=False)


@pytest.mark.parametrize("out", ["out.xls", "out.json", "out.tsv"])
def test_no_file_gets_an_ending_that_belies_it(apply, out, tmp_path, capsys):
    assert apply(reviews(), out=out) == 1
    assert ".csv or .xlsx" in capsys.readouterr().err
    assert not (tmp_path / out).exists()


def test_a_file_of_the_users_is_not_replaced(apply, tmp_path, capsys):
    (tmp_path / "out.csv").write_text("mine")
    assert apply(reviews()) == 1
    assert "did not write" in capsys.readouterr().err
    assert (tmp_path / "out.csv").read_text() == "mine"


def test_a_missing_text_column_is_named_and_can_be_chosen(apply, tmp_path, capsys):
    known = reviews(documents=30, seed=1)
    renamed = known.rename(columns={"review": "reply"})
    for tables in ([renamed], [known, renamed]):
        assert apply(*tables) == 1
        said = capsys.readouterr().err
        assert all(word in said for word in ("“review”", "reply", "--text-column"))
        assert not (tmp_path / "out.csv").exists()
    assert apply(renamed, flags=["--text-column", "reply"]) == 0
    assert pd.read_csv(tmp_path / "out.csv")["text"][0] == known["review"][0]
