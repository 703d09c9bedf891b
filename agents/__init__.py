"""Poker and poker AI, free of Django and Celery. The public names are in `agents.api`."""
