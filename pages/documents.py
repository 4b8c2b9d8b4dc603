"""Which texts say this, and are they sorted rightly?"""

import streamlit as st

from topiclab.translations import t
from topiclab.ui.topics import documents
from topiclab.ui.topics.current import current_model

st.title(t("Documents"))
study, named = current_model()
documents.found_documents(study, named, documents.search_controls(study, named))
