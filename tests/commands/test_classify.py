import json
import zipfile

import pandas as pd
import pytest

from tests.models.classify.examples import QUICK
from tests.planted import themed_table
from topiclab.cli import main
from topiclab.models.classify import fitting
from topiclab.text.corpus import Source
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.classify import CLASSIFICATION, apply_classifier
from topiclab.workspace.study import Study

TRUTH = themed_table("zh", length=8)


def classify(folder, table, *flags):
    table.to_csv(folder / "评论.csv", index=False)
    return main(["classify", str(folder / "评论.csv"), "--out", str(folder / "out"), *flags])


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classify")
    table = TRUTH.assign(label=TRUTH["label"].where(TRUTH.index < 150, ""), id=TRUTH.index + 500)
    assert classify(folder, table, "--label-column", "label", "--epochs", "2", "--topics", "4") == 0
    return folder / "out"


def test_metrics_are_those_of_the_saved_test_predictions(saved):
    metrics = json.loads((saved / "metrics.json").read_text("utf-8"))
    assert list(metrics["models"]) == ["tfidf_linear", "lda_bilstm_attention", "average"]
    assert all(
        {"accuracy", "precision", "recall", "f1"} < set(m) for m in metrics["models"].values()
    )
    tested, split = pd.read_csv(saved / "test_predictions.csv"), pd.read_csv(saved / "split.csv")
    accuracy = (tested["label"] == tested["given"]).mean()
    assert metrics["models"][metrics["selected"]]["accuracy"] == accuracy > 0.9
    assert split.query("part == 'test'")["row"].tolist() == tested["row"].tolist()
    assert tested["text"].tolist() == TRUTH["text"][tested["row"] - 1].tolist()


def test_unlabelled_rows_are_labelled(saved):
    predicted = pd.read_csv(saved / "predictions.csv")
    assert predicted["row"].tolist() == list(range(151, 161))
    assert predicted["id"].tolist() == list(range(650, 660))
    assert predicted["label"].tolist() == TRUTH["label"][150:].tolist()


def test_the_model_is_json_and_arrays(saved):
    names = zipfile.ZipFile(saved / "classifier.npz").namelist()
    assert {name.rpartition(".")[2] for name in names} == {"json", "npy"}


def test_apply_takes_a_file_with_another_text_column_and_no_labels(saved, tmp_path):
    new = themed_table("zh", documents=12, seed=1)
    new[["text"]].set_axis(["正文"], axis=1).to_csv(tmp_path / "new.csv", index=False)
    assert main(["apply", str(saved), str(tmp_path / "new.csv"), "--out", f"{tmp_path}/o.csv"]) == 0
    table = pd.read_csv(tmp_path / "o.csv")
    assert table["row"].tolist() == list(range(1, 13))
    assert table["label"].tolist() == new["label"].tolist()


def test_apply_prefers_the_column_that_training_used(tmp_path):
    table = TRUTH.rename(columns={"text": "q7"}).assign(text=themed_table("en")["text"])
    flags = "--text-column", "q7", "--label-column", "label", "--models", "baseline"
    assert classify(tmp_path, table, *flags) == 0
    labelled, _ = apply_classifier(tmp_path / "out", sources_of(table))
    assert labelled["text"].tolist() == TRUTH["text"].tolist()
    assert labelled["label (original)"].tolist() == TRUTH["label"].tolist()


def test_apply_warns_of_text_in_another_language(saved):
    english = themed_table("en", documents=8).to_csv(index=False).encode()
    _, notes = apply_classifier(saved, [Source("en.csv", english)])
    assert "knows only 0% of the words" in str(notes[-1])


def test_a_column_that_looks_like_dates_can_be_the_labels(tmp_path):
    years = {"sport": "2019", "food": "2020", "space": "2021", "money": "2022"}
    table = TRUTH[["text"]].assign(year=TRUTH["label"].map(years))
    assert classify(tmp_path, table, "--label-column", "year", "--models", "baseline") == 0
    metrics = json.loads((tmp_path / "out/metrics.json").read_text("utf-8"))
    assert metrics["classes"] == list(years.values())


@pytest.mark.parametrize(
    ("column", "said"),
    [
        ("one", "only one class"),
        ("id", "identifiers"),
        ("text", "read as the text"),
        ("x", "no col"),
    ],
)
def test_bad_labels_end_in_a_sentence(column, said, tmp_path, capsys):
    table = TRUTH.assign(one="yes", id=[f"r{i}" for i in TRUTH.index])
    assert classify(tmp_path, table, "--label-column", column) == 1
    assert said in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "out/metrics.json").exists()


def test_corrected_predictions_are_not_overwritten_by_the_run_that_reads_them(tmp_path, capsys):
    TRUTH.to_csv(path := tmp_path / "predictions.csv", index=False)
    before = path.read_bytes()
    assert main(["classify", str(path), "--out", str(tmp_path), "--models", "baseline"]) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_asking_for_more_models_reuses_those_already_trained(monkeypatch):
    study = Study.of(sources_of(TRUTH), Settings(classify=QUICK))
    first = study.get(CLASSIFICATION)
    for name in ("fit_baseline", "fit_padder", "word_vectors"):
        monkeypatch.setattr(fitting, name, lambda *_: pytest.fail("computed twice"))
    second = study.replace(classify={"padding": "zeros", "models": "paper"}).get(CLASSIFICATION)
    assert second.classifier.baseline is first.classifier.baseline
    assert "rnn" in second.standing.scores
