"""Equilibria: small games, push/fold, spots after the flop, blueprints and re-solving."""
