"""One module or package for each documentation generator, which reads its HTML."""
