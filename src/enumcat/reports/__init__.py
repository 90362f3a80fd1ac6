"""Catalogues and changes as text, Markdown, HTML and code."""
