"""Working out values, as the compiler or the interpreter would. Nothing is ever executed."""
