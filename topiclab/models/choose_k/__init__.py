"""The sweep over K, its criteria and the recommendation."""
