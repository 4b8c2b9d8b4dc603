"""Widgets of the word network."""
