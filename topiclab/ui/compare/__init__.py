"""Widgets of the comparisons over time and between groups."""
