"""Python source text: its classes, with their attributes in declaration order."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Doubt, Entry, gap
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import tidy
from enumcat.languages.python.details import NAME, OWN_AUTO, ClassDetails
from enumcat.languages.python.expression import is_auto, parse_module, spelled
from enumcat.languages.python.hooks import overrides
from enumcat.languages.python.modules import Module

_UNPACKED = Doubt("unknown-value", "members are assigned by unpacking")
_CONDITIONAL = Doubt("undecided-if", "a member is assigned under a condition, or more than once")
_OMISSION = re.compile(r"\s*+(?:#\W{0,3}?)?(?:\.\.\.|…)\W{0,9}")

_MOST_ERRORS = 50
_TOP_LEVEL = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[\w@]")


def read_classes(text: str, form: Form, source: Source, module: str = "") -> Iterator[Declaration]:
    """The classes of some source, which may be indented as a whole. `module` is its dotted path."""
    for code in _readings(textwrap.dedent(text)):
        if tree := parse_module(code):
            context, lines = Module(tree, module), code.split("\n")
            for name, node in _classes(tree.body, module.removesuffix(".__init__")):
                yield Declaration(
                    name,
                    _one_per_name(_abridged_entries(node, lines)),
                    form,
                    source,
                    NAME,
                    description=tidy(ast.get_docstring(node)),
                    details=ClassDetails(
                        bases=tuple(
                            context.qualified(base) or spelled(base) for base in node.bases
                        ),
                        overrides=(*overrides(node), *[OWN_AUTO] * context.has_own_auto),
                        constants=context.constants,
                    ),
                )
            return


def _classes(body: Sequence[ast.stmt], scope: str) -> Iterator[tuple[str, ast.ClassDef]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            name = f"{scope}.{node.name}" if scope else node.name
            yield name, node
            yield from _classes(node.body, name)
        elif isinstance(node, ast.If | ast.Try):
            yield from _classes([*node.body, *node.orelse], scope)


def _readings(text: str) -> Iterator[str]:
    """The text as it is, then as an indented block, then only its classes, without any prose."""
    yield text
    yield "if 1:\n" + text
    yield "\n".join(re.findall(r"^class .*+(?:\n(?:[ \t].*+)?$)*+", text, re.MULTILINE))


def _abridged_entries(node: ast.ClassDef, lines: Sequence[str]) -> Iterator[Entry]:
    """The entries, with a gap where a line of `...` or `# ...` stands before a member."""
    start, above = 0, node.lineno
    for at, statement in enumerate(node.body):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            if any(map(_OMISSION.fullmatch, lines[above : statement.lineno - 1])):
                yield from _entries(node.body[start:at])
                yield gap("missing-members", "the code is abridged")
                start = at
            above = statement.end_lineno or above
        elif isinstance(statement, ast.FunctionDef) or _docstring(statement):
            above = statement.end_lineno or above  # Dots within these leave no member out.
    yield from _entries(node.body[start:])


def _entries(body: Sequence[ast.stmt]) -> Iterator[Entry]:
    for statement, following in zip_longest(body, body[1:]):
        match statement:
            case ast.Assign(targets=targets, value=value):
                yield from _assigned(targets, value, _docstring(following))
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield from _assigned([target], value, _docstring(following))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                pass
            case _:
                yield from _conditional_entries(statement)


def _conditional_entries(statement: ast.stmt) -> Iterator[Entry]:
    """What an `if`, a loop or a call may bind. Its members are listed, but auto() stops there."""
    nodes = list(ast.walk(statement))
    assignments = [
        node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
    ]
    if assignments or any(isinstance(node, ast.Call) for node in nodes):
        yield gap(_CONDITIONAL.code, _CONDITIONAL.reason)
    in_loop = any(isinstance(node, ast.For | ast.While) for node in nodes)
    for entry in _entries(assignments):
        yield replace(entry, doubt=_CONDITIONAL) if in_loop else entry


def _assigned(targets: list[ast.expr], value: ast.expr, description: str | None) -> Iterator[Entry]:
    expression = spelled(value)
    for target in targets:
        if isinstance(target, ast.Name):
            yield Entry(target.id, expression, description)
            if is_auto(value):  # `A = B = auto()` counts once.
                expression = target.id
        elif isinstance(target, ast.Tuple):
            unpacked = (each.id for each in target.elts if isinstance(each, ast.Name))
            yield from (Entry(name, expression, doubt=_UNPACKED) for name in unpacked)
        elif isinstance(target, ast.Subscript):  # As in `vars()[name] = 1`.
            yield gap("missing-members", "members are made by code")


def _one_per_name(entries: Iterator[Entry]) -> tuple[Entry, ...]:
    kept: dict[object, Entry] = {}
    for at, entry in enumerate(entries):
        first = kept.setdefault(entry.name or at, entry)
        if first.expression != entry.expression:
            kept[entry.name] = replace(first, doubt=_CONDITIONAL)
    return tuple(kept.values())


def _docstring(statement: ast.stmt | None) -> str | None:
    match statement:
        case ast.Expr(value=ast.Constant(value=str(text))):
            return tidy(text.encode(errors="replace").decode())
    return None


def parse_leniently(text: str) -> tuple[ast.Module, list[int]]:
    """The tree, with `...` for what cannot be read, and the lines of the errors."""
    lines = text.replace("\0", "?").split("\n")
    faults: list[int] = []
    patched: set[int] = set()
    for _ in range(_MOST_ERRORS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines)), faults
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        except (RecursionError, MemoryError, ValueError):
            break
        statement = _statement_around(lines, at)
        if not patched.intersection(statement):
            faults.append(at + 1)
        if at in patched or lines[at].strip() == "":
            lines[statement.start : statement.stop] = [""] * len(statement)
        else:
            lines[at] = _stand_in(lines[at])
        patched.add(at)
    return ast.Module([], []), faults or [1]


def _stand_in(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip())]
    if line.rstrip().endswith(","):
        return ""
    return indent + ("def _():" if line.rstrip().endswith(":") else "...")


def _statement_around(lines: list[str], at: int) -> range:
    start = next((n for n in range(at, -1, -1) if _TOP_LEVEL.match(lines[n])), 0)
    stop = next((n for n in range(at + 1, len(lines)) if _TOP_LEVEL.match(lines[n])), len(lines))
    return range(start, stop)
