"""From a page to what it shows. Parsers do no I/O and no arithmetic."""
