"""The user's own constants: which upstream members they mirror, and where they are wrong."""
