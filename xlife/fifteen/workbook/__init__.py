"""The puzzle workbook: its layout, sheets and formulas."""
