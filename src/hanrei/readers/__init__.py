"""Files in, specification models and project settings out."""
