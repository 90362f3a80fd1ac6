"""Python's `enum`, as of Python 3.11."""
