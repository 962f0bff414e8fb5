"""A lesson's class and its pupils' variants. Nothing here knows of spreadsheets."""
