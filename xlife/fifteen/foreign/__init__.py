"""Boards of the puzzle that people have typed themselves."""
