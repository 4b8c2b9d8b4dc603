"""How many topics, and how sure is that?"""

import streamlit as st

from topiclab.report.curves import MAIN
from topiclab.translations import t
from topiclab.ui import session, sweep_results, sweep_settings

st.title(t("Number of topics"))
study = session.study()
# One container whatever the job's state, so that the settings keep their place and stay open.
with st.container():
    if (sweep := sweep_results.current_sweep(study)) is not None:
        sweep_results.answer(sweep)

with st.expander(t("Range of K and other settings")):
    sweep_settings.widgets()

if sweep is not None:
    views = {
        t("Curves"): lambda: sweep_results.curve_grid(sweep, MAIN),
        t("Candidates"): lambda: sweep_results.candidates(sweep),
        t("How topics split"): lambda: sweep_results.flow(sweep),
        t("Reliability"): lambda: sweep_results.reliability(study),
        t("All criteria"): lambda: sweep_results.criteria(study, sweep),
        t("Against your labels"): lambda: sweep_results.against_labels(study, sweep),
    }
    tabs = st.tabs(list(views), key="sweep tab", on_change="rerun")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view()

with st.expander(t("How this works")):
    sweep_settings.explanation()
