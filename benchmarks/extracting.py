"""`extract` against merely parsing, against ten times the pages, and against merely starting."""

import shutil
import sys
from pathlib import Path

from benchmarks.timing import ENUMCAT, Command, compare

PARSE_ALL = """
import pathlib, sys, lxml.html
for page in pathlib.Path(sys.argv[1]).rglob("*.html"):
    lxml.html.parse(page)
"""
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
KERNEL_HEADERS = Path("/usr/include/linux")


def against_parsing(site: Path) -> None:
    """Print one table."""
    pages = sum(1 for _ in site.rglob("*.html"))
    compare(
        f"{site.name}, {pages:,} pages",
        {
            "lxml parses every page": [sys.executable, "-c", PARSE_ALL, site],
            "enumcat extract": [ENUMCAT, "extract", site],
        },
        rounds=9,
    )


def run(site: Path, scratch: Path) -> None:
    """Print the tables."""
    against_parsing(site)
    pages = sum(1 for _ in site.rglob("*.html"))
    for copy in range(10):
        shutil.copytree(site, scratch / "tenfold" / str(copy))
    compare(
        "Ten times the pages",
        {
            f"{pages:,} pages": [ENUMCAT, "extract", site],
            f"{10 * pages:,} pages": [ENUMCAT, "extract", scratch / "tenfold"],
        },
        rounds=3,
    )
    if KERNEL_HEADERS.is_dir():
        plain: Command = [ENUMCAT, "extract", KERNEL_HEADERS]
        commands = {"its enums": plain, "with --constants": [*plain, "--constants"]}
        compare(str(KERNEL_HEADERS), commands, rounds=1)
    small = FIXTURES / "sites/doxygen-lumen-1.0/namespacelumen.html"
    compare(
        "Starting up",
        {
            'python -c "import lxml.html"': [sys.executable, "-c", "import lxml.html"],
            "enumcat --help": [ENUMCAT, "--help"],
            "enumcat extract, a small HTML page": [ENUMCAT, "extract", small],
            "enumcat extract, a small text page": [
                ENUMCAT,
                "extract",
                FIXTURES / "pages/armnn-doxygen.txt",
            ],
        },
        rounds=21,
    )
