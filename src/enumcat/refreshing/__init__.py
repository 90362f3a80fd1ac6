"""Keeping the stored catalogues current.

The package cannot be called `refresh`: importing it would hide the function `enumcat.refresh`.
"""
