"""The bot interface, the compiled rollout policy and the match runner."""
