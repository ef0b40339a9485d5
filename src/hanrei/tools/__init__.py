"""What the commands other than a plain `check` do."""
