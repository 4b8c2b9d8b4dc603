"""Files -> Corpus: formats, columns, dates and passages."""
