"""Files -> Corpus -> Tokens -> TermMatrix."""
