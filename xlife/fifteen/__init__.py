"""The sliding puzzle. `game.py` ties its parts together."""
