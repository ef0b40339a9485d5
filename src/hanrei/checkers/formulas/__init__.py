"""Formulas as a checker prints them, and their values along a table. Each checker supplies its operators."""
