"""Widgets of the topics."""
