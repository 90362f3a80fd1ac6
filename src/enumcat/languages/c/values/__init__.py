"""Working out the values of C and C++ enums and constants."""
