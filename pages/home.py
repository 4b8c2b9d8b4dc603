import streamlit as st

from topiclab.translations import t
from topiclab.ui import home

st.title("TopicLab")
st.write(
    t(
        "Find out how many topics your Chinese or English texts hold, what they are, and how far"
        " to trust that. Your text stays on the computer that runs TopicLab."
    )
)

own, sample = st.columns([3, 2], gap="large")
with own:
    st.subheader(t("Start with your texts"))
    upload, paste, imported = st.tabs([t("Upload files"), t("Paste text"), t("Import a project")])
    with upload:
        home.upload()
    with paste:
        home.paste()
    with imported:
        home.importing()
with sample:
    st.subheader(t("Or try a sample"))
    home.samples()

home.saved_projects()
home.example()
