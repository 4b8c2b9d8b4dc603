"""Kill a job or the server at seeded random moments, and check each time that nothing is lost."""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.dashboard import Dashboard, Server, chromium
from tests.planted import themed_table
from topiclab.workspace.jobs.job import Job
from topiclab.workspace.project import Project
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.topics import ANALYSIS, TOPICS
from topiclab.workspace.study import Study


def results(project: Project) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in project.folder.glob("results/*/*.npz")}


def workers(job: Job) -> list[psutil.Process]:
    """A server's spare worker does not name the job in its command, but writes to its log."""
    found = psutil.process_iter(["cmdline", "open_files"])
    return [p for p in found if str(job.folder) in str(p.info)]


def finish(job: Job) -> str:
    deadline = time.time() + 180
    while job.status().state == "running":
        assert time.time() < deadline, "the job hangs"
        time.sleep(0.05)
    return job.status().state


def kill_job(job: Job, delay: float) -> str:
    job.start()
    time.sleep(delay)
    for worker in workers(job):
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    if finish(job) == "done":
        return "job had just finished"
    assert "stopped before it finished" in str(job.status().error)
    return "job killed " + ("among its fits" if any(job.folder.glob("partial*")) else "early")


def kill_server(browser: Browser, server: Server, job: Job, delay: float) -> str:
    with server, Dashboard(browser, server) as dashboard:
        page = dashboard.open("number_of_topics", job.project)
        page.get_by_role("button", name="Find the number of topics").click()
        time.sleep(delay)
        server.process.kill()
    return "server killed " + ("with a job" if job.status() else "before its job began")


def soak(browser: Browser, home: Path, kills: int, seed: int) -> Counter[str]:
    """What each kill hit. Every fourth is of the server."""
    chance, server, outcomes = random.Random(seed), Server(home), Counter()
    table, sweep = themed_table(documents=400), {"k_max": 16, "k_step": 1, "repeats": 4}
    job, began = Job(server.project(table, sweep=sweep), ANALYSIS), time.time()
    job.start()
    assert finish(job) == "done"
    span, undisturbed = time.time() - began, job.project.study()

    for number in range(1, kills + 1):
        job = Job(project := server.project(table, f"Kill {number}", sweep=sweep), ANALYSIS)
        if number % 4:
            outcomes[kill_job(job, chance.uniform(0, span))] += 1
        else:
            outcomes[kill_server(browser, server, job, span * chance.random() ** 3)] += 1
        finished = results(project)
        job.start()
        assert finish(job) == "done"
        assert finished.items() <= results(project).items(), "finished work was lost or redone"
        assert same(project.study(), undisturbed)
        job.cancel()
        assert workers(job) == []

    with server, Dashboard(browser, server) as dashboard:
        page = dashboard.open("number_of_topics", job.project)
        expect(page.get_by_text("Recommended: 4 topics.")).to_be_visible()
    return outcomes


def same(one: Study, other: Study) -> bool:
    topics = one.cached(TOPICS).phi == other.cached(TOPICS).phi
    return one.cached(SWEEP).table.equals(other.cached(SWEEP).table) and topics.all()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--kills", type=int, default=100)
    options.add_argument("--seed", type=int, default=0)
    args = options.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        outcomes = soak(chromium(playwright), Path(home), args.kills, args.seed)
    print(f"Nothing was lost in {args.kills} kills: {dict(outcomes)}")


if __name__ == "__main__":
    main()
