"""Can my labels be predicted for new text?"""

import streamlit as st

from topiclab.translations import t
from topiclab.ui import running, session
from topiclab.ui.classify import labelling, results, settings
from topiclab.workspace.steps.classify import CLASSIFICATION, labelled_corpus

st.title(t("Classify"))
with st.spinner():
    corpus = labelled_corpus(session.study())
lead = st.container()
settings.choices(corpus)

result = running.result(CLASSIFICATION, t("Train and test"), live=results.live)
if result is None:
    lead.write(t("Learn from the rows that you labelled, test how well, and label the rest."))
else:
    study = session.study()
    with lead:
        results.answer(result)
        labelling.onwards(result)
    scores, mistakes, typed, rest = st.tabs(
        [t("Test results"), t("Mistakes"), t("Try a text"), t("Label the rest")]
    )
    with scores:
        results.scores(result)
        labelling.saved_model(study)
    with mistakes:
        results.mistakes(result)
    with typed:
        labelling.typed_text(result.classifier)
    with rest:
        labelling.unlabelled_rows(result, corpus)
        labelling.new_file(study)

settings.advanced()
settings.method()
