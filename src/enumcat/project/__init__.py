"""The user's project: its config, its stored catalogues, and the jobs that make them."""
