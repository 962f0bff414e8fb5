"""An xlwings engine for LibreOffice, which has none of its own."""
