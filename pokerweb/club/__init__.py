"""Tables with friends, and what a club keeps: its ledger, standings, bans and log."""
