import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from support import PAGES, ROOT

pytestmark = pytest.mark.slow


def test_a_wheel_holds_everything_and_works_outside_the_checkout(tmp_path):
    folders = ("src/enumcat", "parsers", "scrapers")
    # The links are left out, as in a checkout on a system that has none.
    left_out = shutil.ignore_patterns("__pycache__", "parsers", "scrapers")
    for name in folders:
        shutil.copytree(ROOT / name, tmp_path / "source" / name, ignore=left_out)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "source")
    sources = [path for name in folders for path in (tmp_path / "source" / name).rglob("*.*")]
    build = [
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "./source",
    ]
    subprocess.run([sys.executable, "-m", *build], check=True, capture_output=True)

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert sum(name.startswith("enumcat/") for name in wheel.namelist()) == len(sources)
        wheel.extractall("installed")
    script = f"import enumcat; print(enumcat.__file__, len(enumcat.extract({str(PAGES)!r}).enums))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == f"{tmp_path / 'installed/enumcat/__init__.py'} 41\n"
