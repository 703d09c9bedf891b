"""Equilibria: small games exactly, push/fold charts, and hold'em after the flop."""
