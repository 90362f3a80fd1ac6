"""What changed between releases."""
