"""Awkward input at two sizes. Ten times the size should take about ten times as long."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import ENUMCAT, Command, compare

_STARTS = (
    "enum E { A, // ",
    "| enum | E { A = ",
    "enum E\nValues:\nenumerator A = ",
    "m.E\nBases: Enum\nA = ",
    "<html><pre>enum ",
)
_FILLERS = (" ", "a ", "| ", "1 ", "a, ", "a::", "/*", "*a", "enum ", "enum {", *'a([<"`')


class _Input(NamedTuple):
    pages: list[str]
    flags: tuple[str, ...] = ()
    command: str = "extract"
    settings: str = ""
    """Keys of a library's table. With any, the library is refreshed."""


def _long_lines(size: int) -> _Input:
    """On these, a pattern that backtracks would never end."""
    return _Input(
        [
            start + filler * (15 * size // len(filler)) + "! };\n[a](b)"
            for start in _STARTS
            for filler in _FILLERS
        ]
    )


def _pins(size: int) -> _Input:
    members = "".join(f"M{at} = {at},\n" for at in range(5 * size))
    pins = "".join(f'pin."E::M{at}" = {at}\n' for at in range(size))
    return _Input([f"enum E {{ {members} }};"], settings=pins)


def _shared_members(size: int) -> _Input:
    return _Input(["".join(f"enum class E{at} {{ None, Ok = 3, Bad }};\n" for at in range(size))])


def _namesakes(size: int) -> _Input:
    return _Input(["".join(f"enum state {{ ON{at}, OFF{at} }};\n" for at in range(size))])


def _scoped_namesakes(size: int) -> _Input:
    return _Input(["".join(f"struct S{at} {{ enum Kind {{ A, B }}; }};\n" for at in range(size))])


def _bases(size: int) -> _Input:
    chain = "".join(f"class C{at + 1}(C{at}):\n    pass\n" for at in range(size))
    last = f"class Last(C{size}):\n    A = 1\n"
    return _Input([f"```python\nclass C0(Enum):\n    pass\n{chain}{last}```"])


def _macros(size: int) -> _Input:
    chain = "".join(f"#define M{at + 1} M{at}\n" for at in range(size))
    members = "".join(f"A{at} = M{at},\n" for at in range(0, size, 10))
    return _Input([f"```c\n#define M0 1\n{chain}enum E {{ {members} }};\n```"])


def _constants(size: int) -> _Input:
    macros = "".join(f"#define LIB_G{at // 20}_M{at} ({at} << 1)\n" for at in range(5 * size))
    return _Input([f"```c\n{macros}```"], ("--constants",))


def _foreign_names(size: int) -> _Input:
    members = "".join(f"    {chr(0x4E00 + at)} = {at}\n" for at in range(size))
    return _Input([f"```python\nclass E(Enum):\n{members}```"], ("--to=c",), "export")


def _table(size: int) -> _Input:
    rows = "".join(f"| CODE_{at} | {at} | What the code means. |\n" for at in range(10 * size))
    return _Input([f"# enum Code\n\n| Name | Value | Description |\n|---|---|---|\n{rows}"])


def _large_page(size: int) -> _Input:
    """At the larger size it is just under the limit for a page."""
    row = "<p>Some <b>words</b> on an enum, and <a href='a.html'>a link</a>.</p>\n"
    return _Input([f"<html><body>{row * (3000 * size // len(row))}<pre>enum E {{ A }};</pre>"])


_CASES: dict[str, Callable[[int], _Input]] = {
    "long lines": _long_lines,
    "pins": _pins,
    "enums that share members' names": _shared_members,
    "enums of one name": _namesakes,
    "classes that each have the same enum": _scoped_namesakes,
    "a chain of Python bases": _bases,
    "a chain of macros": _macros,
    "five constants each": _constants,
    "the export of Chinese names": _foreign_names,
    "ten rows each of a Markdown table": _table,
    "one large page": _large_page,
}


def _command(given: _Input, folder: Path) -> Command:
    folder.mkdir()
    for number, text in enumerate(given.pages):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    if not given.settings:
        return [ENUMCAT, given.command, folder, *given.flags]
    config = folder / "enumcat.toml"
    config.write_text(f'[library.example]\nsource = "0.txt"\n{given.settings}')
    return [ENUMCAT, "refresh", "--check", "--config", config]


def run(scratch: Path) -> None:
    """Print one table for each case."""
    for title, make in _CASES.items():
        commands = {
            f"size {size:,}": _command(make(size), scratch / f"{title} {size}")
            for size in (1_000, 10_000)
        }
        compare(f"Growth: {title}", commands, rounds=1)
