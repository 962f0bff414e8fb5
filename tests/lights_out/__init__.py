"""Lights Out: a third game, which proves that a game needs no change inside xlife."""
