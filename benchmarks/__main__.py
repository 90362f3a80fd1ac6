"""`python -m benchmarks [FOLDER]`. The folder defaults to the corpus's largest Doxygen site."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks import checking, crawling, diffing, extracting, growth

SHARED = Path(__file__).resolve().parents[2] / "shared"
DENSE = ("wild/sphinx-discord", "generators/qdoc-qtcore")
"""Sites on which most pages hold enums."""
FALLBACK = Path(__file__).resolve().parents[1] / "fixtures/sites/doxygen-lumen-2.0"
AS_SHIPPED = {
    "libcamera-doc": "usr/share/doc/libcamera-doc/api-html",
    "fltk1.3-doc": "usr/share/doc/fltk1.3-doc/HTML",
}
"""Debian's packages, and where their pages are. The corpus has no menus or search data."""


def _downloaded(package: str, scratch: Path) -> Path | None:
    fetch = ["apt-get", "download", package]
    if (
        not shutil.which(fetch[0])
        or subprocess.run(fetch, cwd=scratch, capture_output=True, check=False).returncode
    ):
        print(f"\n{package} is left out, since `{' '.join(fetch)}` fails here.")
        return None
    subprocess.run(["dpkg", "-x", *scratch.glob(f"{package}_*.deb"), scratch / package], check=True)
    return scratch / package / AS_SHIPPED[package]


def _unpacked(name: str, scratch: Path) -> Path:
    archive = SHARED / f"{name}.tar.xz"
    if not archive.exists():
        print(f"{name} is not in ../shared, so a small fixture stands in for it.")
        return FALLBACK
    with tarfile.open(archive) as tar:
        tar.extractall(scratch, filter="data")
    return scratch / Path(name).name


def main() -> None:
    """Print all the tables."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        given = Path(sys.argv[1]) if len(sys.argv) > 1 else None
        if given and not given.is_dir():
            sys.exit(f"{given} is not a folder")
        extracting.run(given or _unpacked("corpus/doxygen-dpdk", scratch), scratch)
        for name in () if given else DENSE:
            extracting.against_parsing(_unpacked(name, scratch))
        diffing.run(scratch)
        checking.run(scratch)
        crawling.run(given or _unpacked("corpus/doxygen-armnn", scratch), scratch)
        crawling.count_cpu(scratch)
        for package in [given.name] if given else AS_SHIPPED:
            if site := given or _downloaded(package, scratch):
                crawling.count_requests(package, site, scratch)
        growth.run(scratch)  # Last, since its inputs raise the peak memory that children inherit.


main()
