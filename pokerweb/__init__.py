"""The Pokerweb site."""
