"""The tools of a domain engineer: lint, tests, profiles and new domains."""
