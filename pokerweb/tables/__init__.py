"""The lobby and live tables."""
