"""Sphinx, 3 to 9: its C, C++ and Python domains, with Breathe, kernel-doc and autodoc."""
