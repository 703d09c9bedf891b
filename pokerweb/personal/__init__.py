"""A user's own data: exporting it, deleting it, and clearing out abandoned guests."""
