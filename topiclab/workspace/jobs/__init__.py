"""Steps computed by a process of their own."""
