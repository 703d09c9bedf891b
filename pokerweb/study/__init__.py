"""The equity calculator."""
