"""Source code: as a vendor's code blocks, and wherever a generator's pages show some."""
