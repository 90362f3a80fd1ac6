"""Source text to findings, and initialisers to values. Nothing is ever executed."""
