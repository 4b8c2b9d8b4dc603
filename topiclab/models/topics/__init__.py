"""The result of every method, and what the user makes of it."""
