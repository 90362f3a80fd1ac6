"""`python -m enumcat`."""

from enumcat.cli import run

run()
