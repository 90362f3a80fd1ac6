"""`python -m enumcat`."""

import sys

from enumcat.cli import main

sys.exit(main())
