"""BERT-LDA: topics for short texts, from clusters of their vectors."""
