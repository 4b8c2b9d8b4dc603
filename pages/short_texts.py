"""What do BERT clusters find that plain LDA misses?"""

import streamlit as st

from topiclab.report.bert.sentences import headline
from topiclab.translations import t
from topiclab.ui import running, session
from topiclab.ui.bert import results as short_texts
from topiclab.ui.bert import settings as short_texts_setup
from topiclab.ui.text import plain
from topiclab.ui.topics.view import show_topics
from topiclab.workspace.edits import with_edits
from topiclab.workspace.steps.short_texts import SHORT_TEXTS, topics_of

st.title(t("Short texts"))
study = session.study()
# One container whatever the job's state, so that the settings keep their place and stay open.
with st.container():
    if (result := study.cached(SHORT_TEXTS)) is None:
        st.markdown(
            t(
                "Titles, posts and short reviews have too few words for plain LDA. BERT-LDA groups"
                " them by meaning first, and finds topics in the groups."
            )
        )
        if short_texts_setup.announce(study, SHORT_TEXTS):
            result = running.result(SHORT_TEXTS, t("Find topics with BERT-LDA"))
    if result is not None:
        topics = topics_of(study, result)
        named = with_edits(study, topics)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(headline(named, result.together))}**", width="stretch")
            short_texts.adopt()
        short_texts.notices(result)
        names = [t("Map of texts"), t("Topics"), t("Clusters"), t("Against LDA and BTM")]
        tabs = st.tabs(names, key="short texts tab", on_change="rerun")
        with tabs[0]:
            if tabs[0].open:
                short_texts.map_of_texts(study, named, result.layout)
        with tabs[1]:
            if tabs[1].open:
                show_topics(study, topics, "short")
        with tabs[2]:
            if tabs[2].open:
                short_texts.clusters(study, named, result.layout)
        with tabs[3]:
            if tabs[3].open:
                short_texts.against_plain(named, result)
                short_texts.experiment()

with st.expander(t("BERT-LDA settings")):
    short_texts_setup.widgets(study)
with st.expander(t("How this works")):
    short_texts_setup.explanation()
