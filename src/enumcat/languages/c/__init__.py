"""C and C++, as gcc has them on x86-64 Linux."""
