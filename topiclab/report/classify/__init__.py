"""Sentences, tables and figures of the classifier."""
