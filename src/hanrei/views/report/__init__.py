"""The report: `model` says what a page shows, `summary` makes one of a result, and `html` writes it."""
