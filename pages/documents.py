"""Which texts say this? Are they sorted rightly? What is in my new file?"""

import streamlit as st

from topiclab.translations import t
from topiclab.ui import session
from topiclab.ui.topics import correcting, documents, new_data
from topiclab.ui.topics.current import current_model

st.title(t("Documents"))
study, named = current_model()
own, new = st.tabs([t("Search and correct"), t("New data")])
with own:
    search = session.guarded(documents.search_controls)(study, named)
    correcting.corrections(study, named)
    if search:
        session.guarded(documents.found_documents)(study, named, search)
with new:
    session.guarded(new_data.new_file)(study, named)
