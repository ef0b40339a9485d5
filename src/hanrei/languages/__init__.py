"""The ANTLR grammars, each behind a module that returns a plain syntax tree."""
