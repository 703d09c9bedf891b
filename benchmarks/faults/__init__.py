"""Killing parts of a busy site at random, and checking that nothing was lost."""
