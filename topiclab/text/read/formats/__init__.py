"""Bytes -> tables of strings. A file's content decides how it is read, not its extension."""
