"""Conway's Game of Life. `game.py` ties its parts together."""
