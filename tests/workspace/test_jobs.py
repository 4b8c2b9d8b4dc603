import subprocess
import sys
import time
from queue import SimpleQueue

import psutil
import pytest

from topiclab.workspace import classroom
from topiclab.workspace.jobs import queue, starting
from topiclab.workspace.jobs.job import Job
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.topics import ANALYSIS, TOPICS
from topiclab.workspace.study import Study

LONG = {"k_max": 20, "k_step": 1, "repeats": 5}


def until(condition):
    for _ in range(6000):
        if value := condition():
            return value
        time.sleep(0.02)
    raise TimeoutError


def finish(job):
    until(lambda: job.status().state != "running")
    return job.status()


def workers():
    alive = (p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE)
    return [p for p in alive if "topiclab.workspace.jobs.worker" in p.cmdline()]


def fits(project):
    return {p: p.stat().st_mtime_ns for p in (project.folder / "results" / "fits").glob("*.npz")}


def test_a_killed_job_shows_as_failed_and_resumes_to_the_same_result(project):
    project.change(sweep=LONG)
    job = Job(project, ANALYSIS)
    job.start()
    job.start()
    assert until(job.partial).table["k"].min() == 2
    (worker,) = workers()
    worker.kill()
    assert "stopped before it finished" in str(finish(job).error)

    finished = fits(project)
    job.start()
    assert finish(job).state == "done"
    assert finished.items() < fits(project).items()
    study = project.study()
    direct = Study(study.uploads, study.settings)
    assert study.cached(SWEEP).table.equals(direct.get(SWEEP).table)
    assert (study.cached(TOPICS).phi == direct.get(TOPICS).phi).all()


def test_cancel_leaves_no_process(project):
    job = Job(project, ANALYSIS)
    job.start()
    assert len(workers()) == 1
    job.cancel()
    assert (workers(), job.status().state) == ([], "cancelled")


def test_a_worker_whose_starter_died_leaves_the_job_to_its_successor(project):
    job = Job(project, ANALYSIS)
    job.start()
    workers()[0].kill()
    subprocess.run([sys.executable, "-m", "topiclab.workspace.jobs.worker", job.folder], check=True)
    assert (job.status().state, fits(project)) == ("failed", {})


def test_a_spare_takes_the_job_is_replaced_and_ends_when_its_input_closes(project, monkeypatch):
    monkeypatch.setattr(starting, "_spare", SimpleQueue())
    starting.keep_a_spare()
    (spare,) = workers()
    job = Job(project, ANALYSIS)
    job.start()
    assert workers() == [spare]
    assert finish(job).state == "done"
    assert len(job.preview().words) == 8

    starting._spare.put(dead := starting._spare.get(timeout=60))
    dead.kill()
    dead.wait()
    project.change(k=3)
    (job := Job(project, TOPICS)).start()
    assert finish(job).state == "done"
    assert job.preview() is None  # There is a model to read meanwhile.

    last = starting._spare.get(timeout=60)
    last.stdin.close()
    assert last.wait(60) == 0


def test_bad_input_fails_with_its_cause_until_the_settings_change(project):
    project.change(k=90)
    job = Job(project, TOPICS)
    job.start()
    assert "90 topics is more than 160 documents" in str(finish(job).error)
    project.change(k=3)
    assert job.status() is None


def test_shared_jobs_queue_and_identical_work_is_done_once(shelf, project, monkeypatch):
    monkeypatch.setenv("TOPICLAB_SHARED", "1")
    monkeypatch.setenv("TOPICLAB_WORKERS", "1")
    twin = shelf.create("twin", project.study().sources(), project.record.settings)
    first, second = Job(project, ANALYSIS), Job(twin, ANALYSIS)
    with queue.turn(1):
        for place, job in ((1, first), (None, second)):
            job.project.join_pool()
            job.start()
            until(lambda job=job, place=place: job.place() == place)
        assert fits(project) == {}
    assert finish(first).state == finish(second).state == "done"
    assert twin.study().cached(TOPICS).k == 4
    assert fits(project) and not fits(twin)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "classroom.example"])
def test_only_loopback_is_private(host):
    classroom.check_private("127.0.0.1")
    with pytest.raises(Exception, match="--shared"):
        classroom.check_private(host)
