"""Widgets of the classifier."""
