"""The ways of finding each option's EV.

Heads-up, a turn or river gets `full_solve`, and a no-limit flop `lookahead`. All else goes to
`blueprint`, which takes `charted` EVs where they apply, and otherwise `rollouts`.
"""
