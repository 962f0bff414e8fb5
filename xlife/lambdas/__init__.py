"""Both games as named LAMBDAs, for Excel 365 with no macros."""
