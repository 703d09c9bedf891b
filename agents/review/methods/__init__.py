"""The solution behind a decision: from the `preflop` solver, or later the `street` solver."""
