"""The records that every layer shares, their names, and the store."""
