"""The catalogue: its model, how values are worked out, and how releases are compared."""
