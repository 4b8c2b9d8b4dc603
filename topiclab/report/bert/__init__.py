"""Sentences, tables and figures of the BERT-LDA result."""
