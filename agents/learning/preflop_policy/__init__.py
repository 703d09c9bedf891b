"""Teaching a small network to play before the flop as the preflop solver does."""
