"""The step system, a language of guarded commands between the lowering and the checkers, with its queries and
its interpreter. Read `system.py` and `queries.py` first."""
