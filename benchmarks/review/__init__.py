"""How far the review can be trusted, and how fast it is."""
