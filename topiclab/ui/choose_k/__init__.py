"""Widgets of the number of topics."""
