"""Doxygen, 1.5 to 1.18. Its HTML is read by structure, so the output language does not matter."""
