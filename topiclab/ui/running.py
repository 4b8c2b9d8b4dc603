"""Results that take a job: the button, the progress bar, Cancel, and what went wrong."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.text import show_error
from topiclab.workspace.jobs.job import Job
from topiclab.workspace.study import Step, Study

T = TypeVar("T")


def result(
    step: Step[T],
    button: str,
    auto: bool = False,
    live: Callable[[Any], None] | None = None,
    study: Study | None = None,
) -> T | None:
    """The step's result for the current settings. Until there is one, the means to get it.

    auto: start without a click, unless this tab cancelled it or it failed. For quick steps.
    live: draws the step's partial result under the progress bar.
    study: a model's own, where the step follows from it rather than from the latest settings.
    """
    project = session.project()
    study, job = study or project.study(), Job(project, step)
    status = job.status()
    if (value := study.cached(step)) is not None:
        return value

    attempt = f"cancelled:{project.id}:{step.name}:{study.key(step)}"
    if status is None or status.state != "running":
        failure = status and status.error
        if auto and not failure and attempt not in st.session_state:
            job.start()
        else:
            if failure:
                show_error(failure)
            elif study.outdated(step):
                st.warning(t("The settings have changed, so the earlier result is out of date."))
            st.button(
                button, f"run:{step.name}", on_click=session.guarded(job.start), type="primary"
            )
            return None
    _watch(job, attempt, live)
    return None


def duration(seconds: float) -> str:
    if seconds < 90:
        return t("{n} s", n=max(1, round(seconds)))
    return t("{n} min", n=round(seconds / 60))


@st.fragment(run_every=1)
@session.guarded
def _watch(job: Job, attempt: str, live: Callable[[Any], None] | None) -> None:
    status = job.status()
    if status is None or status.state != "running":
        st.rerun()
    text = t(status.stage)
    if place := job.place():
        text = t("Waiting for a free core: number {place} in the queue", place=place)
    elif (left := status.seconds_left) is not None:
        text = t("{stage}: about {time} left", stage=text, time=duration(left))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(float(status.fraction), text)
        if st.button(t("Cancel"), f"cancel:{job.step.name}"):
            job.cancel()
            st.session_state[attempt] = True
            st.rerun()
    if live and (partial := job.partial()) is not None:
        live(partial)
