"""What the generators share: markup, links, headings, tables and code blocks."""
