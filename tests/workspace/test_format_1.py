"""What was stored in format 1 must open, whole, for ever. Never rewrite the fixture to pass."""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from topiclab.cli import main
from topiclab.workspace.edits import with_edits
from topiclab.workspace.steps.choose_k import AGREEMENT, C_V, SWEEP
from topiclab.workspace.steps.classify import CLASSIFICATION
from topiclab.workspace.steps.compare import EVOLUTION, GROUPS, TRENDS
from topiclab.workspace.steps.network import NETWORK
from topiclab.workspace.steps.text import CORPUS, MATRIX, TOKENS
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.transfer import import_project

FIXTURE = Path(__file__).parent / "format-1"
STEPS = (CORPUS, TOKENS, MATRIX, SWEEP, AGREEMENT, C_V, TOPICS, NETWORK, TRENDS, GROUPS, EVOLUTION)


@pytest.fixture(params=["folder", "file"])
def stored(request, shelf):
    if request.param == "folder":
        zipfile.ZipFile(FIXTURE / "themes.topiclab").extractall(shelf.new_folder())
        return shelf.projects()[0]
    with (FIXTURE / "themes.topiclab").open("rb") as file:
        return import_project(shelf, file, "themes.topiclab")


def test_the_project_opens_with_all_its_results(stored):
    study = stored.study()
    assert stored.record.name == "主题 themes"
    assert [step.name for step in (*STEPS, CLASSIFICATION) if study.cached(step) is None] == []
    assert study.settings.filter.stop_words == ("彗星",)
    assert (len(study.cached(CORPUS)), study.cached(SWEEP).recommendation.k) == (120, 4)
    assert with_edits(study, study.cached(TOPICS)).names[0] == "第一 first"


def test_saved_models_still_apply(tmp_path):
    (new := tmp_path / "new.csv").write_text("text\n银行的贷款利率\n火箭和卫星的轨道\n", "utf-8")
    models, out = shutil.copytree(FIXTURE, tmp_path / "models"), tmp_path / "out.csv"
    expected = json.loads((FIXTURE / "applied.json").read_bytes())
    for model, column in (("topics", "topic"), ("classifier", "label")):
        assert main(["apply", str(models), str(new), "--out", str(out), "--model", model]) == 0
        assert pd.read_csv(out)[column].tolist() == expected[column]
