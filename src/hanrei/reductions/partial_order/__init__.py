"""Static partial-order reduction. `ample_sets.py` is the entry."""
