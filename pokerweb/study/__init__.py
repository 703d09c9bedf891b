"""The preflop solver's pages, the equity and ICM calculators, and small games."""
