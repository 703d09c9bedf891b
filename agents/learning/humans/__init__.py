"""Fitting a `human` bot to the figures that describe a player."""
