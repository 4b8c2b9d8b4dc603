"""Sentences, tables and figures of the number of topics."""
