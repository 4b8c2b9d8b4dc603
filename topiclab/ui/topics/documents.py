"""Browsing documents by topic, field or word, and finding the topics of a new text."""

from functools import partial

import pandas as pd
import streamlit as st

from topiclab.models.topics.documents import search
from topiclab.models.topics.view import NamedTopics
from topiclab.report.topics.figures import share_figure
from topiclab.report.topics.highlight import marked_label
from topiclab.text.corpus import Corpus
from topiclab.translations import t
from topiclab.ui.charts import chart
from topiclab.ui.text import plain
from topiclab.ui.topics.view import card, document
from topiclab.workspace.export.applying import SavedTopics
from topiclab.workspace.steps.text import CORPUS, MATRIX
from topiclab.workspace.steps.topics import rule_of
from topiclab.workspace.study import Study

_PAGE = 8
_LONGEST = 5000


def browser(study: Study, named: NamedTopics) -> None:
    corpus, anything = study.get(CORPUS), t("Any")
    first, second, third, fourth = st.columns([3, 2, 2, 3])
    topic = first.selectbox(
        t("Main topic"),
        range(named.topics.k),
        None,
        partial(marked_label, named),
        placeholder=anything,
    )
    word = second.text_input(t("Containing"), max_chars=100)
    field, values = None, []
    if len(corpus.fields.columns):
        field = third.selectbox(t("Field"), corpus.fields.columns, None, placeholder=anything)
    if field is not None:
        common = corpus.fields[field].value_counts().index[:500]
        values = fourth.multiselect(
            t("Values"), common, placeholder=anything, accept_new_options=True
        )
    only = (field, values) if field is not None and values else None
    found = search(named, corpus, study.get(MATRIX), topic, word, only)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(t("Documents found: {n:,}", n=len(found)), width="stretch")
        key = f"page:{hash((topic, word, field, *values, len(found)))}"
        page = st.pagination(-(-len(found) // _PAGE), key=key) if len(found) > _PAGE else 1
    for index in found[(page - 1) * _PAGE : page * _PAGE].tolist():
        document(study, named, index, _LONGEST)


def new_text(study: Study, named: NamedTopics) -> None:
    with st.form("new text", border=False):
        text = st.text_area(t("Paste a text to see its topics"), height=120, max_chars=200_000)
        if rule := rule_of(study):
            name = plain(rule.provenance.encoder)
            st.caption(
                t("This loads the encoder {name}, after downloading it if need be.", name=name)
            )
        clicked = st.form_submit_button(t("Find its topics"), type="primary")
    if not (clicked and text.strip()):
        return
    with st.spinner():
        result, notes = SavedTopics.of(study).assign(
            Corpus([text], [None], pd.DataFrame(index=[0]))
        )
    if not len(result.rows):
        st.warning(t("The model knows none of these words, so it can give the text no topic."))
        return
    for note in notes:
        st.warning(plain(note))
    shares = result.theta[0]
    card(study, named, text, shares, _LONGEST)
    largest = sorted(named.shown, key=lambda i: -shares[i])[:10]
    chart(share_figure(named, shares, largest, t("Topics of the text")), "new-text")
