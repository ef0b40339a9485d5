"""Symmetry reduction: `merging.py` prepares, `automorphisms.py` proves, and `sorting.py` reduces."""
