"""Guests, registered players, invitations, the first admin, and throttling."""
