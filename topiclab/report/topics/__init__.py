"""Sentences, tables and figures of the topics."""
