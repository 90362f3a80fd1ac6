"""Python source text: its classes, with their attributes in declaration order."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Doubt, Entry, gap
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import tidy
from enumcat.languages.python.details import NAME, ClassDetails
from enumcat.languages.python.expression import is_auto, parse_module

_UNPACKED = Doubt("unknown-value", "members are assigned by unpacking")
_CONDITIONAL = Doubt("undecided-if", "a member is assigned under a condition, or more than once")
_OMISSION = re.compile(r"\s*+(?:#\W{0,3}?)?(?:\.\.\.|…)\W{0,9}")


def read_classes(text: str, form: Form, source: Source) -> Iterator[Declaration]:
    """The top-level classes of some source, which may be indented as a whole."""
    for code in _readings(textwrap.dedent(text)):
        if module := parse_module(code):
            lines = code.split("\n")
            yield from (_declaration(node, lines, form, source) for node in _classes(module))
            return


def _classes(module: ast.Module) -> Iterator[ast.ClassDef]:
    for node in ast.walk(module):
        if isinstance(node, ast.Module | ast.If):
            yield from (child for child in node.body if isinstance(child, ast.ClassDef))


def _readings(text: str) -> Iterator[str]:
    """The text as it is, then as an indented block, then only its classes, without any prose."""
    yield text
    yield "if 1:\n" + text
    yield "\n".join(re.findall(r"^class .*+(?:\n(?:[ \t].*+)?$)*+", text, re.MULTILINE))


def _declaration(
    node: ast.ClassDef, lines: Sequence[str], form: Form, source: Source
) -> Declaration:
    return Declaration(
        node.name,
        _one_per_name(_abridged_entries(node, lines)),
        form,
        source,
        NAME,
        description=tidy(ast.get_docstring(node)),
        details=ClassDetails(tuple(map(_spelled, node.bases)), tuple(_overrides(node))),
    )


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
    for statement, following in zip(body, [*body[1:], None], strict=True):
        match statement:
            case ast.Assign(targets=targets, value=value):
                yield from _assigned(targets, value, _docstring(following))
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield from _assigned([target], value, _docstring(following))
            case ast.If() | ast.Try() | ast.For() | ast.While() | ast.With():
                inner = [child for child in ast.walk(statement) if isinstance(child, ast.Assign)]
                if inner:
                    yield gap(_CONDITIONAL.code, _CONDITIONAL.reason)
                    yield from _entries(inner)


def _assigned(targets: list[ast.expr], value: ast.expr, description: str | None) -> Iterator[Entry]:
    expression = _spelled(value)
    for target in targets:
        if isinstance(target, ast.Name):
            yield Entry(target.id, expression, description)
            if is_auto(value):  # `A = B = auto()` counts once.
                expression = target.id
        elif isinstance(target, ast.Tuple):
            unpacked = (each.id for each in target.elts if isinstance(each, ast.Name))
            yield from (Entry(name, expression, doubt=_UNPACKED) for name in unpacked)


def _one_per_name(entries: Iterator[Entry]) -> tuple[Entry, ...]:
    kept: dict[object, Entry] = {}
    for at, entry in enumerate(entries):
        first = kept.setdefault(entry.name or at, entry)
        if first.expression != entry.expression:
            kept[entry.name] = replace(first, doubt=_CONDITIONAL)
    return tuple(kept.values())


def _overrides(node: ast.ClassDef) -> Iterator[str]:
    for statement in node.body:
        stored = [
            each.id for each in getattr(statement, "targets", ()) if isinstance(each, ast.Name)
        ]
        if "_generate_next_value_" in (getattr(statement, "name", None), *stored):
            yield "_generate_next_value_"
        if isinstance(statement, ast.FunctionDef) and _changes_value(statement):
            yield "_value_"


def _changes_value(method: ast.FunctionDef) -> bool:
    """Whether `_value_` may end up as anything but the argument that the member was given."""
    given = [argument.arg for argument in method.args.args[1:2]]
    for node in ast.walk(method):
        match node:
            case ast.Assign(targets=[*_, ast.Attribute(attr="_value_")], value=value):
                rebound = any(
                    isinstance(each, ast.Name)
                    and [each.id] == given
                    and isinstance(each.ctx, ast.Store)
                    for each in ast.walk(method)
                )
                if rebound or [_spelled(value)] != given:
                    return True
    return False


def _docstring(statement: ast.stmt | None) -> str | None:
    match statement:
        case ast.Expr(value=ast.Constant(value=str(text))):
            return tidy(text.encode(errors="replace").decode())
    return None


def _spelled(node: ast.expr) -> str:
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return "..."
