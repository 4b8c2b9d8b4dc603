"""Sentences, tables and figures of the comparisons over time and between groups."""
