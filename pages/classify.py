"""Can my labels be predicted for new text?"""

import streamlit as st

from topiclab.translations import t
from topiclab.ui import running, session
from topiclab.ui.classify import labelling as classify_use
from topiclab.ui.classify import results as classify_results
from topiclab.ui.classify import settings as classify_settings
from topiclab.workspace.steps.classify import CLASSIFICATION
from topiclab.workspace.steps.text import CORPUS

st.title(t("Classify"))
with st.spinner():
    corpus = session.study().get(CORPUS)
lead = st.container()
classify_settings.choices(corpus)

result = running.result(CLASSIFICATION, t("Train and test"), live=classify_results.live)
if result is None:
    lead.write(t("Learn from the rows that you labelled, test how well, and label the rest."))
else:
    study = session.study()
    with lead:
        classify_results.answer(result)
    scores, mistakes, typed, rest = st.tabs(
        [t("Test results"), t("Mistakes"), t("Try a text"), t("Label the rest")]
    )
    with scores:
        classify_results.scores(result)
        classify_use.saved_model(study)
    with mistakes:
        classify_results.mistakes(result)
    with typed:
        classify_use.typed_text(result.classifier)
    with rest:
        classify_use.unlabelled_rows(result)
        classify_use.new_file(study)

classify_settings.advanced()
classify_settings.method()
