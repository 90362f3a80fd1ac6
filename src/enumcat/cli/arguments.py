"""The commands, their flags and their help."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.urls import hide_secrets, hide_secrets_in
from enumcat.catalogue.version import VERSION

if TYPE_CHECKING:
    _Commands = argparse._SubParsersAction["_Parser"]

FORMATS = ("text", "json", "markdown", "html", "github")
LEVELS = ("breaking", "risky", "compatible", "docs", "never")

_CATALOGUE = "a catalogue file, library@release, a library (its newest release), or a location"
_OVERVIEW = """\
examples:
  enumcat add camera https://example.org/camera/2.1/
  enumcat extract docs/html -o enums.json
  enumcat diff docs-1.0/ docs-2.0/
  enumcat check enums.json src/

exit codes: 0 done; 1 findings, a stale store or --strict; 2 bad input; 3 upstream failed"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{hide_secrets_in(message)}; see {self.prog} --help")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The command line. argparse alone would refuse a path after a flag, as in `lib --fix src/`."""
    parser = build_parser(only=argv[0] if argv else "")
    arguments, rest = parser.parse_known_args(argv)
    last = {"check": "paths", "export": "names"}.get(arguments.command)
    if last and not any(word.startswith("-") for word in rest):
        setattr(arguments, last, [*getattr(arguments, last), *rest])
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    for name, value in vars(arguments).items():
        if isinstance(value, str) and name != "query":  # `find` may look for a URL as a value.
            setattr(arguments, name, hide_secrets(value))
        elif isinstance(value, list) and name != "define":
            setattr(arguments, name, list(map(hide_secrets, value)))
    return arguments


def build_parser(only: str = "") -> argparse.ArgumentParser:
    """The parser of the whole command line, or of one command, which is quicker to build."""
    parser = _Parser(
        prog="enumcat",
        description="Catalogue the enums in API documentation, and say what changed.",
        epilog=_OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"enumcat {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add in [_COMMANDS[only]] if only in _COMMANDS else _COMMANDS.values():
        add(commands)
    return parser


def _command(
    commands: "_Commands", name: str, summary: str, *examples: str, config: bool = True
) -> argparse.ArgumentParser:
    command = commands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog="examples:"
        + "".join(f"\n  enumcat {name} {example}".rstrip() for example in examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.set_defaults(command=name)
    if config:
        command.add_argument("--config", metavar="FILE", help="default: the nearest enumcat.toml")
    return command


def _output(command: argparse.ArgumentParser, default: str | None = None) -> None:
    help_text = f"write to a file (default: {default or 'stdout'})"
    command.add_argument("-o", "--output", metavar="FILE", default=default, help=help_text)


def _repeated(command: argparse.ArgumentParser, flag: str, metavar: str, help_text: str) -> None:
    command.add_argument(flag, metavar=metavar, action="append", default=[], help=help_text)


def _verdict(
    command: argparse.ArgumentParser, fail_on: str, formats: tuple[str, ...] = FORMATS
) -> None:
    command.add_argument("--format", choices=formats, default="text", help="default: text")
    help_text = f"exit 1 on a change this bad or worse: {', '.join(LEVELS)} (default: {fail_on})"
    command.add_argument(
        "--fail-on", choices=LEVELS, default=fail_on, metavar="LEVEL", help=help_text
    )
    command.add_argument("--strict", action="store_true", help="exit 1 on any warning")


def _parser(command: argparse.ArgumentParser) -> None:
    command.add_argument("--parser", metavar="NAME", help="read every page with this parser")


def _values_from(command: argparse.ArgumentParser) -> None:
    where = "headers or other source code that confirm values: a folder, archive, wheel or URL"
    _repeated(command, "--values-from", "LOCATION", where)


def _values(command: argparse.ArgumentParser) -> None:
    _values_from(command)
    for flag, metavar, read, help_text in (
        ("-D", "NAME[=VALUE]", _defined, "treat a macro as defined"),
        ("-U", "NAME", _undefined, "treat a macro as not defined"),
    ):
        command.add_argument(
            flag,
            metavar=metavar,
            dest="define",
            type=read,
            action="append",
            default=[],
            help=help_text,
        )
    command.add_argument(
        "--assume", action=argparse.BooleanOptionalAction, help="treat guesses as confirmed"
    )
    command.add_argument(
        "--constants", action="store_true", help="also catalogue #defines and other constants"
    )


def _defined(text: str) -> tuple[str, bool | str]:
    name, equals, value = text.partition("=")
    return _undefined(name)[0], value if equals else True


def _undefined(name: str) -> tuple[str, bool | str]:
    if not name.isidentifier():
        raise argparse.ArgumentTypeError(f"{name!r} is not a macro's name")
    return name, False


def _verbose(
    command: argparse.ArgumentParser, help_text: str = "show every warning and change"
) -> None:
    command.add_argument("-v", "--verbose", action="store_true", help=help_text)


def _crawl(command: argparse.ArgumentParser) -> None:
    help_text = "indexes: fetch only the pages that a site's enum indexes name (default: all)"
    command.add_argument("--crawl", choices=("all", "indexes"), default="all", help=help_text)


def _add(commands: "_Commands") -> None:
    examples = "camera https://example.org/camera/2.1/", "camera docs/html --dry-run"
    command = _command(commands, "add", "start to follow a library", *examples)
    command.add_argument("name", metavar="NAME", help="what to call the library")
    where = "its documentation: a URL, folder, file or archive"
    command.add_argument("location", metavar="LOCATION", help=where)
    command.add_argument("--dry-run", action="store_true", help="print the table; write nothing")
    command.add_argument("--force", action="store_true", help="follow it even if it has no enum")
    _values_from(command)
    _repeated(command, "--bindings", "PATH", "your own code, for enumcat check")
    _parser(command)
    _crawl(command)


def _extract(commands: "_Commands") -> None:
    examples = "docs/html -o enums.json", "https://example.org/api/ --drop LayerType::X"
    summary = "read documentation into one catalogue"
    command = _command(commands, "extract", summary, *examples, config=False)
    where = "a file, folder, zip or tar archive, URL, or - for stdin"
    command.add_argument("locations", metavar="LOCATION", nargs="+", help=where)
    _output(command)
    command.add_argument("--library", metavar="NAME", help="the library's name, to record")
    command.add_argument("--release", metavar="NAME", help="the release's name, to record")
    _parser(command)
    command.add_argument("--select", metavar="CSS", help="read only these parts of each page")
    _repeated(command, "--include", "GLOB", "read only these pages")
    _repeated(command, "--exclude", "GLOB", "leave these pages out")
    command.add_argument("--index", metavar="TAGFILE", help="a Doxygen tag file below the URL")
    _crawl(command)
    _repeated(command, "--drop", "NAME", "leave out this member or enum")
    _repeated(command, "--pin", "NAME=VALUE", "give a member its value")
    _repeated(command, "--count", "ENUM", "this enum's members count up in the order shown")
    _values(command)
    _verbose(command)
    command.add_argument("--strict", action="store_true", help="exit 1 on any warning")


def _refresh(commands: "_Commands") -> None:
    examples = "", "armnn@23.08 --fail-on risky --format markdown"
    command = _command(commands, "refresh", "bring the stored catalogues up to date", *examples)
    command.add_argument("targets", metavar="LIBRARY[@RELEASE]", nargs="*", help="default: all")
    command.add_argument(
        "--all", action="store_true", help="fetch every page of every release anew"
    )
    command.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if out of date"
    )
    command.add_argument("--offline", action="store_true", help="use the cache, not the network")
    command.add_argument("--force", action="store_true", help="accept a result that lacks pages")
    _values(command)
    _verdict(command, "never")
    _verbose(command)


def _diff(commands: "_Commands") -> None:
    examples = (
        "armnn",
        "armnn@23.05 armnn@23.08 --format markdown",
        "old-docs/ new-docs/ --only 'Data*'",
    )
    command = _command(commands, "diff", "say what changed between two releases", *examples)
    command.add_argument("old", metavar="OLD", help=_CATALOGUE)
    command.add_argument(
        "new", metavar="NEW", nargs="?", help="left out: OLD's two newest releases"
    )
    _verdict(command, "risky")
    _verbose(command)
    _values(command)
    _repeated(command, "--only", "GLOB", "show only these enums or members")
    _repeated(command, "--ignore", "GLOB", "leave these enums or members out")
    _output(command)


def _check(commands: "_Commands") -> None:
    examples = "", "libusb usb1/ --verbose", "enums.json 'src/**/*.rs' --fix"
    summary = "say where your own constants disagree with upstream"
    command = _command(commands, "check", summary, *examples)
    command.add_argument("catalogue", metavar="CATALOGUE", nargs="?", help=_CATALOGUE)
    where = "your code: a file, folder or glob (default: the library's `bindings`)"
    command.add_argument("paths", metavar="PATH", nargs="*", help=where)
    _verdict(command, "risky", ("text", "json", "markdown", "github", "sarif"))
    command.add_argument(
        "--fix", action="store_true", help="correct constants that are proven copies"
    )
    command.add_argument("--unsafe-fixes", action="store_true", help="fix without proof too")
    command.add_argument("--diff", action="store_true", help="show the fixes; write nothing")
    _verbose(command, "list what mirrors what, and what is not guarded")
    _output(command)


def _history(commands: "_Commands") -> None:
    summary = "say when each member came, went or changed"
    command = _command(commands, "history", summary, "armnn", "armnn DataType --format json")
    command.add_argument("library", metavar="LIBRARY", help="a stored library")
    command.add_argument(
        "name", metavar="NAME", nargs="?", help="an enum or a member; may be a glob"
    )
    command.add_argument("--format", choices=FORMATS[:2], default="text", help="default: text")


def _show(commands: "_Commands") -> None:
    summary = "list what is stored, a catalogue's enums, or an enum's members"
    command = _command(commands, "show", summary, "", "armnn", "enums.json 'Data*'")
    command.add_argument("catalogue", metavar="CATALOGUE", nargs="?", help=_CATALOGUE)
    command.add_argument(
        "name", metavar="NAME", nargs="?", help="an enum or a member; may be a glob"
    )


def _find(commands: "_Commands") -> None:
    summary = "search everything stored by name or value"
    command = _command(
        commands, "find", summary, "float16", "'*::Dma*'", "0xfffffff9 --enum Status"
    )
    what = "part of a name, a glob, or a value, which is also split into flags"
    command.add_argument("query", metavar="TEXT-OR-VALUE", help=what)
    command.add_argument("--in", dest="catalogue", metavar="CATALOGUE", help="search only this")
    _repeated(command, "--enum", "NAME", "search only the enums of this name or glob")


def _export(commands: "_Commands") -> None:
    examples = (
        "armnn@23.08 --to rust -o enums.rs",
        "enums.json DataType 'Layer*' --template java.j2 --strip-prefix",
        "--check",
    )
    command = _command(commands, "export", "write a catalogue as code or as a sheet", *examples)
    what = f"{_CATALOGUE} (default: each export in enumcat.toml)"
    command.add_argument("catalogue", metavar="CATALOGUE", nargs="?", help=what)
    command.add_argument("names", metavar="NAME", nargs="*", help="enums or globs; default: all")
    target = command.add_mutually_exclusive_group()
    target.add_argument("--to", choices=("python", "c", "rust", "csv"), help="what to write")
    target.add_argument("--template", metavar="FILE", help="your own Jinja2 template")
    command.add_argument(
        "--strip-prefix", action="store_true", help="drop the members' common prefix"
    )
    command.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if a file is out of date"
    )
    _output(command)
    command.add_argument("--strict", action="store_true", help="exit 1 if a member is left out")


def _report(commands: "_Commands") -> None:
    summary = "write one HTML page of everything stored"
    _output(_command(commands, "report", summary, "", "-o site/enums.html"), "report.html")


def _schema(commands: "_Commands") -> None:
    command = _command(commands, "schema", "print a JSON Schema", "", "diff", config=False)
    kinds = ("catalogue", "diff", "history", "check")
    command.add_argument(
        "of", choices=kinds, nargs="?", default=kinds[0], help="default: catalogue"
    )


def _completion(commands: "_Commands") -> None:
    example = "bash > ~/.local/share/bash-completion/completions/enumcat"
    command = _command(
        commands, "completion", "print a shell's completion script", example, config=False
    )
    command.add_argument("shell", choices=("bash", "zsh", "tcsh"))


# Each command has a module of its name.
_COMMANDS = {
    "add": _add,
    "extract": _extract,
    "refresh": _refresh,
    "diff": _diff,
    "check": _check,
    "history": _history,
    "show": _show,
    "find": _find,
    "export": _export,
    "report": _report,
    "schema": _schema,
    "completion": _completion,
}
