"""Whether people read the topics as the model does."""
