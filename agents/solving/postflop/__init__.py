"""Heads-up range against range after the flop, with no card abstraction."""
