import streamlit as st

from topiclab.report.topics.figures import similarity_figure, size_figure
from topiclab.report.topics.sentences import describe_topics
from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.charts import chart
from topiclab.ui.text import plain
from topiclab.ui.topics import documents as topic_documents
from topiclab.ui.topics import editing as topic_editing
from topiclab.ui.topics import view as topic_view
from topiclab.ui.topics.current import current_model

st.title(t("Topics"))
study, answer = session.study(), st.container()
topic_editing.choose_k(study)
study, named = current_model()
answer.markdown(f"**{plain(describe_topics(named))}**")
topic_editing.warn_of_no_structure(study)
topic_editing.offer_earlier_names(study, named)

overview, one, documents, compared, new = st.tabs(
    [t("Overview"), t("Read and name"), t("Documents"), t("Size and similarity"), t("New text")],
    key="topics:tab",
    on_change="rerun",
)
if overview.open:
    with overview:
        topic_view.topic_map(named)
        topic_editing.topic_list(named)
if one.open:
    with one:
        left, right = st.columns([2, 3], gap="medium")
        with left:
            topic = topic_view.choose_topic(named, "topics")
            topic_editing.drop_words(named, topic_view.topic_words(named, topic, "topics"))
        with right:
            topic_editing.edit_topic(named, topic)
            topic_view.typical(study, named, topic)
if documents.open:
    with documents:
        topic_documents.browser(study, named)
if compared.open:
    with compared:
        chart(size_figure(named), "sizes")
        chart(similarity_figure(named), "similarity")
        st.caption(t("1 is the same words and 0 none in common. Dark pairs may be worth merging."))
if new.open:
    with new:
        topic_documents.new_text(study, named)

with st.expander(t("How this works")):
    st.markdown(
        t(
            "A topic is a set of words that tend to occur together, and a document is a mixture of"
            " topics. A topic's **size** is its share of all counted words. Its automatic **name**"
            " is its three most relevant words, by the formula below with λ = 0.6; the slider on"
            " the map sets λ. **Reliability** is the word probability that a topic shares with its"
            " match in fits from other random seeds: below 0.7, check it before you build on it."
            " Names belong to one model. After a refit they are offered again, never assumed."
        )
    )
    st.latex(r"\lambda \log p(w \mid k) + (1 - \lambda) \log \frac{p(w \mid k)}{p(w)}")
