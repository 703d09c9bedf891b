"""Stored hands and their reviews."""
