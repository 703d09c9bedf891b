"""A spot with three players or more, as the solver page and the `solve` command take it.

The street solver does the solving. docs/solver.md describes the spots and what is exact.
"""
