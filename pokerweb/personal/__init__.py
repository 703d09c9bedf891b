"""A user's own account: its password, and exporting or erasing all its data."""
