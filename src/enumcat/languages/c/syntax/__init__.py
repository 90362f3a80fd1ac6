"""Reading C and C++ text: tokens, members, enum definitions and whole files."""
