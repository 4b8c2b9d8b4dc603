"""The page shell and the widgets. The only layer that imports Streamlit."""
