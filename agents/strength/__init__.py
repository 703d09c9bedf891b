"""Equity, hand strength, potential and board texture."""
