"""A validation in words and tables, and the sheet that coders fill in."""
