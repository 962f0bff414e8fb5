"""Building, reading and changing workbook files, whatever game they hold."""
