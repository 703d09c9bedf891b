"""Guests, registered players and the first admin."""
