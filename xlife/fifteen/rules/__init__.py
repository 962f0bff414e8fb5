"""The sliding puzzle itself. Nothing here knows of spreadsheets."""
