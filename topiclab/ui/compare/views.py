"""The three views of the Trends page: over time, between groups, and evolution."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from topiclab.models.compare.comparison import Comparison, grouping_fields
from topiclab.models.compare.periods import typed_breaks
from topiclab.models.topics.view import NamedTopics
from topiclab.report.compare import evolution
from topiclab.report.compare import sentences as trends
from topiclab.report.compare.figures import group_figure, overview_figure, trend_figure
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.charts import chart
from topiclab.ui.text import plain
from topiclab.ui.topics.current import fitted
from topiclab.workspace.steps.compare import EVOLUTION, GROUPS, TRENDS, has_dates
from topiclab.workspace.steps.text import CORPUS
from topiclab.workspace.study import Study

_MOST_LINES = 10


def over_time(study: Study, named: NamedTopics) -> None:
    if not _dated(study):
        return
    answer = st.container()
    unit, breaks, picker = st.columns([3, 4, 9])
    units = {"": t("Automatic"), **{code: t(name) for code, name in trends.UNITS.items()}}
    unit.selectbox(
        t("Periods"),
        list(units),
        format_func=units.__getitem__,
        disabled=bool(study.settings.trends.breaks),
        **session.bound("trends.period", lambda unit: unit or "", lambda unit: unit or None),
    )
    with breaks:
        _breaks()
    with st.spinner():
        result = study.get(TRENDS)
    _comparison(named, result, answer, picker)


def between_groups(study: Study, named: NamedTopics) -> None:
    chosen, corpus = study.settings.trends.group_column, study.get(CORPUS)
    fields = grouping_fields(corpus)
    fields += [chosen] if chosen is not None and chosen not in fields else []
    if not fields:
        st.info(t("To compare groups, the file needs a column such as source, rating or region."))
        return
    answer = st.container()
    field, picker = st.columns([1, 3])
    bound = session.bound("trends.group_column", lambda column: column or fields[0])
    shown = field.selectbox(t("Compare by"), fields, **bound)
    if chosen is None:  # Exports hold the comparison that the page last showed.
        session.project().change(trends={"group_column": shown})
    with st.spinner():
        result = study.replace(trends={"group_column": shown}).get(GROUPS)
    _comparison(named, result, answer, picker)


def evolving(study: Study, named: NamedTopics) -> None:
    if not _dated(study):
        return
    answer, settings = st.container(), study.settings.trends
    with st.expander(t("Stages and links")), st.container(horizontal=True):
        own = bool(settings.breaks)
        st.number_input(t("Stages"), 2, 12, disabled=own, **session.bound("trends.stages"))
        _breaks()
        count = session.bound("trends.stage_topics")
        st.number_input(t("Topics in a stage"), 2, 50, None, placeholder=t("Automatic"), **count)
        link = session.bound("trends.link", lambda least: min(max(least, 0.05), 0.95))
        st.slider(t("Least similarity for a link"), 0.05, 0.95, step=0.05, **link)
    result = fitted(study, EVOLUTION, t("Trace the topics"))
    if result is None:
        return
    answer.markdown(f"**{plain(evolution.headline(result, settings.link))}**")
    events = evolution.event_table(result, settings.link)
    chart(evolution.sankey_figure(named, result, settings.link), "evolution", lambda: events)
    st.caption(
        t(
            "A bar is a topic of one stage, as tall as its share and in the colour of the nearest"
            " topic of the whole corpus. A birth or death means only that no fitted topic of the"
            " neighbouring stage is like it: read some documents before you call it history."
        )
    )
    readable = {
        t("Stages"): events["from_stage"] + " → " + events["to_stage"],
        t("Event"): [t(evolution.EVENTS[event]) for event in events["event"]],
        t("Earlier topic"): events["from_topic"],
        t("Later topic"): events["to_topic"],
        t("Similarity"): events["similarity"].round(2),
    }
    st.dataframe(pd.DataFrame(readable), hide_index=True, placeholder="")


def _dated(study: Study) -> bool:
    if not (dated := has_dates(study)):
        st.info(t("These documents have no dates. Choose the date column on the Corpus page."))
        session.link("corpus", t("Corpus"))
    return dated


def _breaks() -> None:
    st.text_input(
        t("Or start new periods at"),
        placeholder="1978, 2001-12",
        **session.bound("trends.breaks", ", ".join, typed_breaks),
    )


def _comparison(
    named: NamedTopics, result: Comparison, answer: DeltaGenerator, picker: DeltaGenerator
) -> None:
    answer.markdown(f"**{plain(trends.headline(named, result))}**")
    if len(result.shares.labels) < 2:
        return
    periods, view = result.periods, "trends" if result.periods else "groups"
    topics = picker.multiselect(
        t("Topics"),
        named.shown,
        trends.featured(named, result),
        named.labels.__getitem__,
        max_selections=_MOST_LINES,
        placeholder=t("Choose a topic"),
    )
    if topics:
        figure = (
            trend_figure(named, result, periods, topics)
            if periods
            else group_figure(named, result, topics)
        )
        chart(figure, view, lambda: trends.share_table(named, result, topics))
    st.caption(plain(trends.describe_intervals(result)))
    everything = overview_figure(named, result)
    chart(everything, f"all-{view}", lambda: trends.share_table(named, result, named.shown))
    st.dataframe(trends.readable_verdicts(named, result), hide_index=True)
    st.caption(plain(trends.describe_test(result)))
