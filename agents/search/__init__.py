"""Rollouts and tree search."""
