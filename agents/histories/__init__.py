"""Hand history files."""
