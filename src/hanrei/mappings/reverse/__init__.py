"""Reverse 2: from a generic run to one in the domain's words."""
