"""Laying the sheets, styles and drawings of a fresh workbook over those of a damaged one."""
