"""The Life workbook: its layout, sheets and formulas."""
