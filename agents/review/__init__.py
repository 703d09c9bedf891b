"""EVs and grades for the decisions in a hand.

Start at `decisions`. It values each option by one of the `methods`, gives the loss one of the
`grades`, and adds `verdicts` and the `reasons`, which `explanations` puts in order.
"""
