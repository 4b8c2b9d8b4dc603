"""Widgets of the Validate page."""
