"""The main job, Cancel and the dashboard, under a Chinese path: `python -m tests.smoke`.

It tries a platform or a Python, and needs only TopicLab's own requirements: no pytest, no browser
and no download.
"""

import json
import os
import platform
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from tests.planted import themed_table
from topiclab.models.devices import is_installed
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.jobs.job import Job, delete_project
from topiclab.workspace.jobs.starting import keep_a_spare
from topiclab.workspace.project import Shelf
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.topics import ANALYSIS, TOPICS

TOPICLAB = [sys.executable, "-m", "topiclab"]
ROOT = Path(__file__).parents[1]
PATIENCE = 300


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)


def topiclab(*arguments):
    done = subprocess.run([*TOPICLAB, *arguments], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def a_job_is_cancelled_and_then_finishes(folder, file):
    settings = Settings().replace(sweep={"k_max": 6})
    project = Shelf(folder / "项目").create("主题 test", sources_of(file), settings)
    job = Job(project, ANALYSIS)
    job.start()
    until(lambda: job.status().since or job.status().state != "running")
    workers = psutil.Process().children(recursive=True)
    assert workers, job.status()
    job.cancel()
    assert job.status().state == "cancelled"
    until(lambda: not any(worker.is_running() for worker in workers))

    keep_a_spare()  # As the dashboard does.
    job.start()
    until(lambda: job.status().state != "running")
    assert job.status().state == "done", (job.folder / "log.txt").read_bytes()
    assert project.study().cached(TOPICS).k == 4
    delete_project(project)
    assert not project.folder.exists()


def topics_are_exported_and_applied(folder, file):
    topiclab("analyze", file, "--k", "4", "--out", folder / "结果")
    assert "足球" in (folder / "结果" / "report.html").read_text("utf-8")
    topiclab("apply", folder / "结果", file, "--out", folder / "新.csv")
    assert len((folder / "新.csv").read_text("utf-8").splitlines()) == 161


def a_classifier_is_trained(folder, file):
    topiclab("classify", file, "--epochs", "2", "--topics", "4", "--out", folder / "分类")
    metrics = json.loads((folder / "分类" / "metrics.json").read_bytes())
    assert len(metrics["models"]) == (3 if is_installed("torch") else 1), metrics["notes"]
    assert metrics["models"][metrics["selected"]]["accuracy"] > 0.9


def the_dashboard_answers(folder, file):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*TOPICLAB, "--no-browser", "--port", str(port)]
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            assert url.encode() in server.stdout.readline()
            with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as page:
                assert b"<html" in page.read()
        finally:
            for process in [*server.children(recursive=True), server]:
                with suppress(psutil.NoSuchProcess):  # Windows's launcher ends with its child.
                    process.kill()


CHECKS = (
    a_job_is_cancelled_and_then_finishes,
    topics_are_exported_and_applied,
    a_classifier_is_trained,
    the_dashboard_answers,
)


def main():
    print(platform.platform(), "Python", platform.python_version(), flush=True)
    with tempfile.TemporaryDirectory(prefix="用户 名 ", ignore_cleanup_errors=True) as name:
        folder, file = Path(name), Path(name) / "评论 一.csv"
        os.environ["TOPICLAB_HOME"] = str(folder / "家")
        themed_table("zh").to_csv(file, index=False, encoding="gb18030")
        for check in CHECKS:
            start = time.monotonic()
            check(folder, file)
            print(f"ok  {check.__name__}  {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
