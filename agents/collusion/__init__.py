"""Screening hands for pairs of players who help each other."""
