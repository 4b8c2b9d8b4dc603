"""The steps of an analysis: what each result depends on, and how it is computed."""
