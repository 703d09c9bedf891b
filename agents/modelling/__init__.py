"""Player statistics, opponent models, dossiers and range tracking."""
