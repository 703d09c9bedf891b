"""Games small enough to solve and to judge exactly."""
