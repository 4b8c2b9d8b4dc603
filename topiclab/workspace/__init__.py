"""Saved projects, cached results and background jobs."""
