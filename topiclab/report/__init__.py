"""Tables, figures, self-contained pages and exports made from results."""
