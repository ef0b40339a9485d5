"""Verifies UML designs with model checkers and answers in sequence diagrams."""
