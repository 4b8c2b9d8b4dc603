"""How many topics, and how sure is that?"""

import streamlit as st

from topiclab.report.choose_k.curves import MAIN
from topiclab.translations import t
from topiclab.ui.choose_k import current
from topiclab.ui.choose_k import results as sweep_results
from topiclab.ui.choose_k import settings as sweep_settings

st.title(t("Number of topics"))
# One container whatever the job's state, so that the settings keep their place and stay open.
with st.container():
    if (found := current.current_sweep()) is not None:
        study, sweep = found
        sweep_results.answer(sweep)

with st.expander(t("Range of K and other settings")):
    sweep_settings.widgets()

if found is not None:
    views = {
        t("Curves"): lambda: sweep_results.curve_grid(sweep, MAIN),
        t("Candidates"): lambda: sweep_results.candidates(sweep),
        t("How topics split"): lambda: sweep_results.flow(sweep),
        t("Reliability"): lambda: current.reliability(study),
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
