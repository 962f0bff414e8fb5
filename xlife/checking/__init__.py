"""`xlife check`: whether a workbook's own formulas are right, and a lesson's marks."""
