"""Enums in free-form pages: code, tables and lists, placed by the headings above them."""
