"""One file per kind of opponent."""
