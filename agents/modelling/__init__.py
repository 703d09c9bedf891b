"""Player statistics, opponent profiles and range tracking."""
