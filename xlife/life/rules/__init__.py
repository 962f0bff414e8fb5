"""The Game of Life itself. Nothing here knows of spreadsheets."""
