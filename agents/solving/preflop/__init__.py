"""Solving a table before the flop, as it really is. docs/preflop.md gives the method.

`line.advise` is the way in. It reads the ranges, and `solver` solves one decision from them:
`menu` and `tree` lay out the betting, `payoffs` and `leaves` value its ends, and `cfr` iterates.
"""
