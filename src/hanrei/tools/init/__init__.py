"""`hanrei init`: a first project file for a design."""
