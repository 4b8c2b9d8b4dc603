"""The sweep that the Number of topics page shows, and the means to get one."""

from typing import Any

import streamlit as st

from topiclab.models.choose_k.sweep import Curves, Sweep
from topiclab.report.choose_k import curves
from topiclab.report.topics.figures import reliability_figure
from topiclab.translations import t
from topiclab.ui import running, session
from topiclab.ui.bert.settings import announce
from topiclab.ui.charts import chart
from topiclab.ui.topics.current import fitted
from topiclab.workspace.edits import with_edits
from topiclab.workspace.jobs.job import Job
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.topics import ANALYSIS, TOPICS
from topiclab.workspace.study import Step, Study


@session.guarded
def current_sweep() -> tuple[Study, Sweep] | None:
    """Until there is one, the button and the progress."""
    study = session.study()
    status = Job(session.project(), ANALYSIS).status()
    finished = study.cached(ANALYSIS) is not None
    if (sweep := study.cached(SWEEP)) and (finished or not status or status.state != "running"):
        return study, sweep
    # If only the sweep's file is damaged, its fits are still there to rebuild it from.
    step: Step[Any] = SWEEP if finished else ANALYSIS
    offered = study.settings.method == "lda" or announce(study, step)
    if offered and running.result(step, t("Find the number of topics"), live=_live):
        st.rerun()
    return None


def _live(so_far: Curves) -> None:
    for column, name in zip(st.columns(3), ("score", "perplexity", "variance_js"), strict=True):
        figure = curves.criterion_figure(so_far.table, name)
        column.plotly_chart(figure, key=f"live:{name}", config={"displayModeBar": False})


def reliability(study: Study) -> None:
    if (topics := fitted(study, TOPICS, t("Fit the topics"))) is not None:
        chart(reliability_figure(with_edits(study, topics)), "reliability")
        st.caption(
            t(
                "The word probability that a topic shares with its match in fits from three other"
                " seeds. Check a topic left of the dotted line before you build on it."
            )
        )
