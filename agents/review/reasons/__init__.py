"""The reasons that a coach would give for a play.

`evidence` reads the `facts` off a decision's solution. `arguments` and `circumstances` put them
into words, and use nothing that the annotation does not hold.
"""
