"""The settings of the word network, and how it works."""

import streamlit as st

from topiclab.translations import t
from topiclab.ui import session


def widgets() -> None:
    kinds = {"auto": t("Automatic"), "sets": t("Frequent sets"), "association": t("Association")}
    edges, support, restarts = st.columns(3)
    edges.selectbox(
        t("Link words by"),
        list(kinds),
        format_func=kinds.__getitem__,
        help=t("Automatic uses frequent sets, or association if they give no clear communities."),
        **session.bound("network.edges"),
    )
    support.number_input(
        t("Minimum support"),
        min_value=0.0,
        max_value=1.0,
        value=None,
        step=0.001,
        format="%g",
        placeholder=t("Suited to the corpus"),
        help=t("A share of the documents. 0.01 gives Li and Wang's method. Leave empty to adapt."),
        **session.bound("network.min_support", saved=lambda value: value or None),
    )
    restarts.number_input(t("Louvain restarts"), 1, 100, **session.bound("network.restarts"))


def explanation() -> None:
    st.markdown(
        t(
            "Following Li and Wang, each document is a set of words. Two words are linked if they "
            "share a frequent set of three or more: one whose support, its share of the "
            "documents, reaches the minimum. Louvain then splits the graph into communities, "
            "several times over, and the split with the highest modularity Q is kept. Q is the "
            "share of links inside communities, less what chance would give."
        )
    )
    st.latex(r"Q=\frac{1}{2m}\sum_{i,j}\Big(A_{ij}-\frac{k_i k_j}{2m}\Big)\,\delta(c_i,c_j)")
    st.markdown(
        t(
            "By default the support is the highest that links 400 words or makes 4,000 links. If "
            "that gives one tangle or many scraps, each of the 1,000 commonest words is linked "
            "to the 8 that it is most associated with (5 if that is still a tangle), weighted "
            "by NPMI."
        )
    )
    st.latex(r"\mathrm{NPMI}(a,b)=\ln\frac{p(a,b)}{p(a)\,p(b)}\Big/-\ln p(a,b)")
    st.markdown(
        t(
            "Every community counts, even an island of a few words; islands of fewer than 5 are "
            "reported as tiny components. In the picture, larger dots are commoner words, and "
            "only the strongest links are drawn. The tables and downloads hold them all."
        )
    )
