"""Fitting LDA: its engines, their initialisation, and the consensus of many fits."""
