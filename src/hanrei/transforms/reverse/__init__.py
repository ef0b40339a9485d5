"""From a trace to a counterexample in the designer's words."""
