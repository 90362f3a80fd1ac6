"""The preprocessor: which `#if` holds, and what each macro is."""
