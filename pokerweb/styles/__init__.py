"""The opponents that an admin configures."""
