"""Widgets of the BERT-LDA result."""
