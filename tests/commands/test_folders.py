"""Every command treats the user's folder alike."""

import io
import json
import sys

import pytest

import topiclab
from tests.planted import themed_csv
from topiclab.cli import main
from topiclab.commands.common import land
from topiclab.workspace.export.folder import OutputFolder

COMMANDS = {
    "analyze": (["--k", "4"], "report.html"),
    "network": ([], "nodes.csv"),
    "classify": (["--label-column", "label", "--models", "baseline"], "predictions.csv"),
}


def run(command, source, out):
    return main([command, str(source), "--out", str(out), *COMMANDS[command][0]])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_users_file_is_named_before_any_work(command, tmp_path, capsys):
    (out := tmp_path / "out").mkdir()
    (mine := out / COMMANDS[command][1]).write_text("mine")
    assert run(command, themed_csv(tmp_path), out) == 1
    (said,) = capsys.readouterr().err.splitlines()
    assert f"would overwrite {mine}" in said
    assert [(path, path.read_text()) for path in out.iterdir()] == [(mine, "mine")]


def test_the_commands_share_a_folder_and_run_again(tmp_path, capsys):
    source, out, written = themed_csv(tmp_path), tmp_path / "out", {}
    for command in COMMANDS:
        assert run(command, source, out) == 0
        assert written.items() < contents(out).items()
        written = contents(out)
    assert "this run's is network-summary.json" in capsys.readouterr().err
    assert json.loads(written["summary.json"])["k"] == 4
    assert json.loads(written["network-summary.json"])["communities"] == 4
    for command in COMMANDS:
        assert run(command, source, out) == 0
    assert contents(out).keys() == written.keys()

    assert run("network", out / "nodes.csv", out) == 1
    assert "would overwrite the input" in capsys.readouterr().err
    assert contents(out)["nodes.csv"] == written["nodes.csv"]


def test_python_saves_by_the_same_rules(tmp_path):
    source, out = themed_csv(tmp_path), tmp_path / "out"
    assert run("analyze", source, out) == 0
    settings = contents(out)["settings.json"]
    result = topiclab.analyze(source, out / "settings.json").with_k(3)
    result.save(out)
    assert contents(out)["settings.json"] == settings
    assert json.loads(contents(out)["settings-used.json"])["k"] == 3
    (out / "topics.csv").write_text("mine")
    with pytest.raises(topiclab.TopicLabError, match="your changes to"):
        result.save(out)


def test_at_a_terminal_the_work_waits_while_a_file_is_put_right(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def readline(self):
            (tmp_path / "topics.csv").rename(tmp_path / "mine.csv")
            return "\n"

    (tmp_path / "topics.csv").write_text("mine")
    monkeypatch.setattr(sys, "stdin", Terminal())
    monkeypatch.setattr(sys, "stderr", shown := Terminal())
    land(OutputFolder(tmp_path, "analyze"), {"topics.csv": b"new"})
    assert "Press Enter" in shown.getvalue()
    assert contents(tmp_path) == {"mine.csv": b"mine", "topics.csv": b"new"}
