"""Generators' pages as plain text or Markdown, as a browser's copy or a converter gives them."""
