"""Predicting labels: the LDA-padded BiLSTM with attention, and a TF-IDF linear baseline."""
