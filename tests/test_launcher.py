import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from topiclab import launcher
from topiclab.errors import explain

ROOT = Path(__file__).parents[1]
SHOW_ARGUMENTS = "import sys; print('dashboard', sys.argv[1:]); sys.exit('--fail' in sys.argv)"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A TopicLab with no requirements, and whose dashboard only prints its arguments."""
    folder = tmp_path / "下载 文件 (1)"
    (folder / "topiclab").mkdir(parents=True)
    (folder / "topiclab" / "__init__.py").touch()
    (folder / "topiclab" / "__main__.py").write_text(SHOW_ARGUMENTS)
    (folder / "requirements.txt").write_text("-r requirements-core.txt\n")
    (folder / "requirements-core.txt").write_text("pip\n")
    monkeypatch.setattr(launcher, "ROOT", folder)
    monkeypatch.setattr(launcher, "PROBE", "pass")
    monkeypatch.setenv("TOPICLAB_INSTALL", str(tmp_path / "张 三"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path.as_uri()))
    return folder


def test_it_installs_once_and_again_when_the_requirements_change(folder, capfd):
    assert launcher.main(["--port", "1"]) == 0
    said = capfd.readouterr().out
    assert "Installing" in said and "正在把" in said
    assert "dashboard ['--port', '1']" in said

    assert launcher.main(["--fail"]) == 1
    said = capfd.readouterr().out
    assert "Installing" not in said
    assert f"delete the folder {launcher.environment()}" in said

    (folder / "requirements-core.txt").write_text("jieba==0.42.1\n")
    for _ in range(2):  # An installation that failed does not count as done.
        assert launcher.main([]) == 1
        said = capfd.readouterr().out
        assert "could not be downloaded" in said and "无法下载" in said
        assert "dashboard" not in said


def test_a_second_double_click_does_not_install_over_the_first(folder, capfd):
    with launcher._alone(launcher.environment().with_suffix(".lock")):
        assert launcher.main([]) == 1
    assert "another window" in capfd.readouterr().out
    assert not launcher.environment().exists()


def test_a_python_without_wheels_is_refused(folder, monkeypatch, capfd):
    assert launcher.main(["--check"]) == 0
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 14, 0))
        assert launcher.main(["--check"]) == launcher.main([]) == 1
    assert "需要 64 位的 Python" in capfd.readouterr().out
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win32")
    assert not launcher.is_suitable()


@pytest.mark.parametrize(
    ("printed", "advice"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("this system does not have Windows Long Path support enabled", "TOPICLAB_INSTALL"),
        ("OSError: [WinError 206] 文件名或扩展名太长。", "TOPICLAB_INSTALL"),
        ("OSError: [WinError 5] 拒绝访问。", "Close any other"),
        ("broken by 'NewConnectionError'\nNo matching distribution", "internet connection"),
        ("(from versions: 2.2.2)\nNo matching distribution found for torch", "macOS 13"),
        ("OSError: Could not find/load shared object file 'llvmlite.dll'", "Visual C++"),
        ("ImportError: DLL load failed while importing _typeconv", "Visual C++"),
        ("Segmentation fault", "lines above"),
    ],
)
def test_a_failure_is_told_by_what_was_printed(printed, advice):
    assert advice in str(launcher.cause(printed))


def test_commands_and_jobs_also_name_the_missing_runtime():
    assert "Visual C++" in str(explain(ImportError("DLL load failed while importing _typeconv")))
    assert "Visual C++" not in str(explain(ImportError("No module named 'numba'")))


def test_the_launcher_needs_only_the_standard_library():
    command = [sys.executable, "-S", "-m", "topiclab.launcher", "--check"]
    assert subprocess.run(command, cwd=ROOT).returncode == 0


def test_windows_can_read_its_files():
    batch = (ROOT / "TopicLab-Windows.bat").read_bytes()
    assert batch.startswith(b"@echo off")
    assert batch.count(b"\n") == batch.count(b"\r\n")
    # An older pip reads these in the system's code page.
    assert all(path.read_bytes().isascii() for path in ROOT.glob("requirements*.txt"))


@pytest.mark.skipif(sys.platform != "linux", reason="it would find this computer's own Pythons")
def test_the_macs_file_finds_a_python_or_says_that_there_is_none(folder, tmp_path):
    script = shutil.copy(ROOT / "TopicLab-Mac.command", folder)
    (folder / "topiclab" / "launcher.py").write_text(SHOW_ARGUMENTS)
    (programs := tmp_path / "bin").mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    (programs / "python3.13").symlink_to(shutil.which("false"))

    def double_click():
        environment = {**os.environ, "PATH": str(programs)}
        return subprocess.run([script, "a b"], env=environment, capture_output=True, text=True)

    assert "没有找到 Python" in double_click().stdout
    (programs / "python3.12").symlink_to(sys.executable)
    assert double_click().stdout == "dashboard ['a b']\n"
