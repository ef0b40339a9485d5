"""A run in the formats of other tools."""

FORMATS = ("csv", "xlsx", "xmi", "png", "junit")
