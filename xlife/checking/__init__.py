"""`xlife check`: whether a workbook's own formulas are right."""
