"""From queries about a step system to proofs and refutations. Nothing here knows of UML.

`kernel.py` alone makes a `Proved`. The other modules choose what is searched, by whom and for how long; a
mistake in them can cost an answer or time, but cannot prove anything. docs/soundness.md has the argument.
"""
