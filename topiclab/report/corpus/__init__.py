"""Sentences, tables and figures of the corpus."""
