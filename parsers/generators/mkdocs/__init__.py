"""MkDocs and Zensical with mkdocstrings, whose markup is the same under every theme."""
