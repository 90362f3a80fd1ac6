"""The functions that programs call, one module for each. The commands call them too."""
