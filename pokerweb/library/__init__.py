"""Searching, counting and exporting stored hands."""
