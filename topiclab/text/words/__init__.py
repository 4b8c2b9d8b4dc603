"""Corpus -> Tokens -> TermMatrix: cleaning, segmenting and filtering."""
