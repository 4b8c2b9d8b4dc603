"""The parts of the Corpus page, one module for each tab."""
