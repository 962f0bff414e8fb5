"""Any game in a saved file: building, opening, editing and repairing it, and its macros."""
