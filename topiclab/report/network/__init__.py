"""Sentences, tables and figures of the word network."""
