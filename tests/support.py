"""What the tests share: paths, outside programs, and short ways to state a result."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import enumcat
from enumcat.catalogue import names
from enumcat.parsers import registry

ROOT = Path(__file__).resolve().parents[1]
PAGES, SITES, SOURCES = (ROOT / "fixtures" / name for name in ("pages", "sites", "sources"))
SHARED = ROOT.parent / "shared"
ENUMCAT = [sys.executable, "-m", "enumcat"]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not there")


def program(name):
    """The path of a program. Without it a test skips on a user's machine, and fails in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def read(*pages, **options):
    """The catalogue of some pages, given as text or bytes. A dict gives them names."""
    named = pages[0] if isinstance(pages[0], dict) else {f"{n}.txt": p for n, p in enumerate(pages)}
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), named)
        return enumcat.extract(folder, **options)


def lost_without_its_reader(site, monkeypatch):
    """How many named enums a site has, and those that no warning names once its reader is off."""
    enums = [enum for enum in enumcat.extract(site).enums if enum.name and enum.members]
    with monkeypatch.context() as patch:
        for parser in {enum.source.parser for enum in enums}:
            patch.setattr(type(registry.generator_named(parser)), "parse", lambda *_: iter(()))
        catalogue = enumcat.extract(site)
    named = set(re.findall(r"\w+", " ".join(warning.message for warning in catalogue.warnings)))
    lost = [enum.name for enum in enums if named.isdisjoint({names.last(enum.name), enum.typedef})]
    return len(enums), lost


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def doxygen(sources, settings=""):
    """The folder of HTML that the installed Doxygen makes of some files, within the current one."""
    folder = Path(tempfile.mkdtemp(dir=Path.cwd()))
    write_files(folder / "src", sources)
    config = f"INPUT = src\nRECURSIVE = YES\nGENERATE_LATEX = NO\nHAVE_DOT = NO\nSEARCHENGINE = NO\n{settings}"
    subprocess.run(
        [program(os.environ.get("DOXYGEN", "doxygen")), "-"],
        input=config.encode(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    return folder / "html"


def enum(catalogue, name):
    (found,) = (each for each in catalogue.enums if each.name == name)
    return found


def member(catalogue, name):
    (found,) = (m for each in catalogue.enums for m in each.members if m.name == name)
    return found


def values(catalogue, name=None):
    """The values of one enum, or of all, by member."""
    enums = [enum(catalogue, name)] if name else catalogue.enums
    return {m.name: m.value for each in enums for m in each.members}


def likely(catalogue, name=None):
    """The same, with its guess for each member that has no value."""
    enums = [enum(catalogue, name)] if name else catalogue.enums
    return {m.name: m.value_or_guess for each in enums for m in each.members}


def outline(catalogue):
    """The names and the values or guesses of all enums, for comparing two readings of the same thing."""
    return [
        (e.name, e.scope, [(m.name, m.value_or_guess) for m in e.members]) for e in catalogue.enums
    ]


def codes(catalogue):
    return [warning.code for warning in catalogue.warnings]


def run_compiled(compiler, source, suffix, *flags):
    """What a program prints, or None if it does not compile."""
    with tempfile.TemporaryDirectory() as folder:
        path, binary = Path(folder, "main" + suffix), Path(folder, "main")
        path.write_text(source, encoding="utf-8")
        built = subprocess.run([program(compiler), *flags, path, "-o", binary], capture_output=True)
        if built.returncode:
            print(built.stderr.decode(errors="replace")[:2000])
            return None
        return subprocess.run([binary], capture_output=True, check=True).stdout.decode()


def compiled_values(declarations, names, compiler="g++", *flags):
    """The value of each name by gcc, or None if gcc refuses the declarations."""
    prints = "".join(
        f'printf((__int128)({n}) < 0 ? "%lld\\n" : "%llu\\n", (long long)({n}));\n' for n in names
    )
    source = (
        f"#include <stdio.h>\n#include <stdint.h>\n{declarations}\nint main(void) {{\n{prints}}}\n"
    )
    suffix = ".cc" if compiler == "g++" else ".c"
    printed = run_compiled(compiler, source, suffix, "-w", "-fsigned-char", *flags)
    return printed and [int(line) for line in printed.split()]


def against_gcc(catalogue, header):
    """Each value or guess of a catalogue as a pair: ours, and gcc's on the header."""
    known = [
        ("::".join(filter(None, (e.name or e.scope, m.name))), m.value_or_guess)
        for e in catalogue.enums
        for m in e.members
        if m.value_or_guess is not None
    ]
    truth = compiled_values(f'#include "{header}"', [name for name, _ in known])
    return dict(known), dict(zip((name for name, _ in known), truth, strict=True))


class Terminal(io.StringIO):
    """A stream that says it is a terminal."""

    def isatty(self):
        return True
