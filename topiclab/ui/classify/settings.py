"""The Classify page's settings, and its account of the method."""

import streamlit as st

from topiclab.models.classify.labels import FEWEST_EXAMPLES, label_column, label_columns
from topiclab.models.classify.settings import LENGTH_CAP, LONGEST
from topiclab.models.devices import is_installed
from topiclab.text.corpus import Corpus
from topiclab.translations import t
from topiclab.ui import session


def choices(corpus: Corpus) -> None:
    """The label column and the models. Raises the reason if no column can be labels."""
    columns = list(dict.fromkeys([*label_columns(corpus), *map(str, corpus.fields)]))
    asked = session.study().settings.classify.label_column
    if asked is not None and asked not in columns:
        # Chosen for files or reading settings that have since changed.
        session.project().change(classify={"label_column": None})
        asked = None
    guess = label_column(corpus, asked)
    likeliest = next(iter(label_columns(corpus)), None)
    left, right = st.columns([1, 2])
    left.selectbox(
        t("Column with your labels"),
        columns,
        help=t("Rows where it is empty get a predicted label."),
        **session.bound(
            "classify.label_column",
            shown=lambda name: guess,
            saved=lambda name: None if name == likeliest else name,
        ),
    )
    models = {
        "baseline": t("Baseline only (seconds)"),
        "default": t("Add the padded BiLSTM (minutes)"),
        "paper": t("Compare all five (slowest)"),
    }
    right.segmented_control(
        t("Models to train"),
        list(models),
        format_func=models.__getitem__,
        required=True,
        **session.bound("classify.models"),
    )
    if not is_installed("torch"):
        right.caption(t("PyTorch is not installed, so only the baseline can be trained."))


def advanced() -> None:
    with st.expander(t("Advanced settings")):
        paddings = {
            "lda": t("The words of its main topic (LDA)"),
            "zeros": t("Zeros"),
            "repetition": t("The text, repeated"),
            "random": t("Random words"),
        }
        first, second, third = st.columns(3)
        first.selectbox(
            t("Fill a short text with"),
            list(paddings),
            format_func=paddings.__getitem__,
            **session.bound("classify.padding"),
        )
        first.number_input(t("Topics for padding"), 2, 200, **session.bound("classify.topics"))
        second.number_input(
            t("Words read from each text"),
            2,
            LONGEST,
            value=None,
            placeholder=t("Automatic"),
            help=t(
                "Automatic covers nine texts in ten, up to {cap} words. A longer text loses its "
                "middle.",
                cap=LENGTH_CAP,
            ),
            **session.bound("classify.length"),
        )
        second.number_input(
            t("Most epochs"),
            1,
            100,
            value=None,
            placeholder=t("Automatic"),
            **session.bound("classify.epochs"),
        )
        third.number_input(t("Word vector size"), 8, 512, **session.bound("classify.dimensions"))
        third.number_input(t("LSTM units"), 4, 512, **session.bound("classify.units"))
        st.toggle(
            t("Leave out classes with fewer than {least} examples", least=FEWEST_EXAMPLES),
            **session.bound("classify.skip_small_classes"),
        )
        st.toggle(
            t("Use a GPU if there is one"),
            **session.bound(
                "classify.device",
                shown=lambda device: device == "auto",
                saved=lambda on: "auto" if on else "cpu",
            ),
        )


def method() -> None:
    with st.expander(t("How this works")):
        st.markdown(
            t(
                "A fifth of each class is kept for the test, and copies of a text count once. Part "
                "of the rest, the validation texts, decides when training stops and which model is "
                "selected. The vocabulary, word2vec and LDA see only the training texts."
            )
        )
        st.markdown(
            t(
                "The padded BiLSTM (Yuan, Hou and Zhang) turns words into word2vec vectors, and "
                "fills a short text to a fixed length with the top words of its main LDA topic. It "
                "reads them in both directions into states h, and sums those with attention "
                "weights a:"
            )
        )
        st.latex(
            r"a_t = \operatorname{softmax}_t\big(v^\top \tanh(W h_t + b)\big), \qquad "
            r"p = \operatorname{softmax}\Big(U \sum_t a_t h_t + c\Big)"
        )
        st.markdown(
            t(
                "The baseline is a linear support vector machine on the TF-IDF weights of short "
                "runs of words and characters. It is often as good, so it is always shown."
            )
        )
        st.markdown(
            t(
                "Precision is the share of texts predicted as a class that belong to it, recall is "
                "the share of a class that is found, and F1 is their harmonic mean. The table "
                "averages them over classes, each counting equally. All these figures hold only "
                "for text like your labelled rows."
            )
        )
