"""The bot interface, the compiled rollout policy and a sitting of bots."""
