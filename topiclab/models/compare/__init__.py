"""Topic shares over time and between groups."""
