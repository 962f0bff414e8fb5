"""Mending a damaged workbook of ours.

A fresh workbook is built around the same game, and its sheets are laid over the damaged ones. The
user's file stays the base, so whatever xlife knows nothing about is kept as it is.
"""
