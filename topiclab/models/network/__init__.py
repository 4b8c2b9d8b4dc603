"""The frequent-word network and its communities."""
