"""Python source text: its classes and constants, with their entries in declaration order."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import (
    Declaration,
    Doubt,
    Entry,
    Extent,
    Finding,
    InFile,
    LiteralSpan,
    Neighbour,
    Shape,
    Unparsed,
    Written,
    gap,
)
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source, integer_of
from enumcat.catalogue.names import Path
from enumcat.catalogue.prose import tidy
from enumcat.languages.protocol import Code
from enumcat.languages.python import containers
from enumcat.languages.python.details import MAY_SET_VALUE, NAME, OWN_AUTO, OWN_VALUE, ClassDetails
from enumcat.languages.python.expression import dotted, is_auto, is_literal, spelled
from enumcat.languages.python.hooks import overrides, replaces_class
from enumcat.languages.python.modules import Module, ModuleFile
from enumcat.languages.python.parsing import parse_excerpt, parse_file

_UNPACKED = Doubt(WarningCode.UNKNOWN_VALUE, "members are assigned by unpacking")
_CONDITIONAL = Doubt(
    WarningCode.UNDECIDED_IF, "a member is assigned under a condition, or more than once"
)
_OMISSION = re.compile(r"\s*+(?:#\W{0,3}?)?(?:\.\.\.|…)\W{0,9}")
_INTEGER_TYPE = re.compile(r"int|c_u?(?:byte|short|int\d*|long|longlong)|c_s?size_t")
_SCALARS = (
    ast.JoinedStr,
    ast.Constant,
    ast.Name,
    ast.Attribute,
    ast.UnaryOp,
    ast.BinOp,
    ast.Call,
    ast.IfExp,
)
_TRAILING_COMMENT = re.compile(rb"\s*+#:?\s*+(?!noqa|type:|pylint|pyright|pragma|enumcat:)(.*)")


def read_classes(text: str, form: Form, source: Source, module: str = "") -> Iterator[Declaration]:
    """The classes in code from a page. `module` is its dotted path."""
    reader = _Reader(Code(text, form, source), tuple(filter(None, module.split("."))))
    for found in reader.findings():
        if isinstance(found, Declaration) and found.shape is Shape.ENUM:
            yield found


def read_python(code: Code) -> Iterator[Finding]:
    """All that a file or a block of code holds."""
    folders = (code.path or "").rpartition(".")[0].split("/")
    # A package starts below `src`, and no module's name has a dot or a hyphen.
    outside = []
    for index, name in enumerate(folders[:-1]):
        if name == "src" or not name.isidentifier():
            outside.append(index)
    path = tuple(filter(None, folders[outside[-1] + 1 if outside else 0 :]))
    return _Reader(code, path).findings()


class _Reader:
    def __init__(self, code: Code, path: Path) -> None:
        self._code = code
        self._parsed = parse_file(code.text) if code.path else parse_excerpt(code.text)
        self._module = Module(self._parsed.tree, path)
        self._found: list[Finding] = []
        self._attributes: dict[Path, list[Entry]] = {}
        """What `Kind.A = 1` has added to each class."""
        self._integer_types: set[str] = set()
        self._conditions = 0

    def findings(self) -> Iterator[Finding]:
        entries = [entry for entry in self._entries(self._parsed.tree.body, ()) if entry.name]
        self._declare((), 1, self._unless_rebound(entries), Shape.CONSTANTS)
        for path, added in self._attributes.items():
            self._declare(path, 1, added, Shape.CONSTANTS)
        yield from self._found
        yield ModuleFile(self._module)
        for line in self._parsed.faults:
            yield Unparsed(self._code.source.page, line)
        if self._code.path and "cdef" in self._code.text:
            yield from containers.c_declarations(self._parsed)

    def _declare(
        self, path: Path, line: int, entries: Sequence[Entry], shape: Shape, **details: object
    ) -> Declaration:
        module = self._module
        name = ".".join((*module.path, *path)) or None
        is_public = not any(part.startswith("_") for part in path)
        declaration = Declaration(
            name if path else None,
            tuple(entries),
            self._code.form,
            self._code.source,
            NAME,
            scope=None if path else name,
            details=replace(ClassDetails(module=module, path=path), **details),
            shape=shape,
            in_file=InFile(self._code.file or self._code.source.page, line, module.path, is_public),
        )
        if shape in (Shape.ENUM, Shape.CONSTANTS):
            module.scopes[path] = declaration
        self._found.append(declaration)
        return declaration

    def _class(self, node: ast.ClassDef, outer: Path) -> None:
        module, path = self._module, (*outer, node.name)
        if any(_INTEGER_TYPE.fullmatch("".join(dotted(base)[-1:])) for base in node.bases):
            self._integer_types.add(node.name)
        self._found.append(Extent(node.lineno, node.end_lineno or node.lineno))
        hooks = list(overrides(node))
        if module.has_own_auto:
            hooks.append(OWN_AUTO)
        is_rebound = not outer and module.bindings[node.name] > 0
        if is_rebound or path[0] in module.patched or replaces_class(node, module):
            hooks.append(MAY_SET_VALUE)
        entries = _one_per_name(self._abridged_entries(node, path))
        if OWN_VALUE in hooks:  # The number in a tuple may be anything then.
            entries = [
                replace(entry, written=entry.written and Written(entry.written.line))
                for entry in entries
            ]
        bases = tuple(module.qualified(base) or spelled(base) for base in node.bases)
        found = self._declare(
            path, node.lineno, entries, Shape.ENUM, bases=bases, overrides=tuple(hooks)
        )
        self._found[-1] = replace(found, description=tidy(ast.get_docstring(node)))

    def _abridged_entries(self, node: ast.ClassDef, path: Path) -> Iterator[Entry]:
        """The entries, with a gap where a line of `...` or `# ...` stands before a member."""
        start, above, lines = 0, node.lineno, self._parsed.lines
        for index, statement in enumerate(() if self._code.path else node.body):
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                if any(map(_OMISSION.fullmatch, lines[above : statement.lineno - 1])):
                    yield from self._entries(node.body[start:index], path)
                    yield gap(WarningCode.MISSING_MEMBERS, "the code is abridged")
                    start = index
                above = statement.end_lineno or above
            elif isinstance(statement, ast.FunctionDef) or _docstring(statement):
                above = statement.end_lineno or above  # Dots within these leave no member out.
        yield from self._entries(node.body[start:], path)

    def _entries(self, body: Sequence[ast.stmt], scope: Path) -> Iterator[Entry]:
        for statement, following in zip_longest(body, body[1:]):
            match statement:
                case ast.Assign(targets=targets, value=value):
                    description = _docstring(following) or self._comment(statement)
                    yield from self._assigned(targets, value, description, scope)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    description = _docstring(following) or self._comment(statement)
                    yield from self._assigned([target], value, description, scope)
                case ast.AugAssign(target=ast.Name(id=name)):
                    yield Entry(name, doubt=_CONDITIONAL, written=Written(statement.lineno))
                case ast.ClassDef():
                    self._class(statement, scope)
                case ast.ImportFrom(level=level) if level:
                    self._found += _neighbours(statement)
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    pass
                case _:
                    yield from self._conditional_entries(statement, scope)

    def _conditional_entries(self, statement: ast.stmt, scope: Path) -> Iterator[Entry]:
        """What an `if`, a loop or a call may bind. That is listed, but auto() stops there."""
        if isinstance(statement, ast.Expr):
            self._container(statement.value, scope)
        is_condition = not isinstance(statement, ast.With)
        self._conditions += is_condition
        entries = list(self._entries(list(_inner_statements(statement)), scope))
        self._conditions -= is_condition
        if entries or any(isinstance(node, ast.Call) for node in ast.walk(statement)):
            yield gap(_CONDITIONAL.code, _CONDITIONAL.reason)
        in_loop = isinstance(statement, ast.For | ast.While)
        for entry in entries:
            if in_loop:
                yield replace(entry, doubt=_CONDITIONAL)
            else:
                yield entry

    def _assigned(
        self, targets: list[ast.expr], value: ast.expr, description: str | None, scope: Path
    ) -> Iterator[Entry]:
        for target in targets:
            path = dotted(target)
            if isinstance(target, ast.Tuple | ast.List):
                yield from self._unpacked(target.elts, value, scope)
            elif isinstance(target, ast.Subscript):  # As in `vars()[name] = 1`.
                yield gap(WarningCode.MISSING_MEMBERS, "members are made by code")
            elif len(path) > 1:
                entry = self._entry(path[-1], target.lineno, value, path[:-1])
                self._attributes.setdefault((*scope, *path[:-1]), []).append(entry)
            elif path and self._is_no_constant(path[0], value, scope):
                if scope:  # In an enum it is a member all the same.
                    yield Entry(path[0], spelled(value), description)
            elif path:
                entry = self._entry(path[0], target.lineno, value, scope)
                yield replace(entry, description=description)
                if is_auto(value):  # `A = B = auto()` counts once.
                    value = target

    def _is_no_constant(self, name: str, value: ast.expr, scope: Path) -> bool:
        if isinstance(value, ast.Constant):
            return value.value in (None, ...)
        if self._is_integer_type(value):
            self._integer_types.add(name)
            return True
        if self._container(value, (*scope, name)):
            return True
        if isinstance(value, ast.Tuple):  # Outside a class, `A = 1,` is a slip that `check` shows.
            return not scope and not (len(value.elts) == 1 and self._span(value.elts[0]))
        return not isinstance(value, _SCALARS)

    def _entry(self, name: str, line: int, value: ast.expr, owner: Path) -> Entry:
        number = carries = None
        if isinstance(value, ast.Call):
            # As in `Kind.X = Kind(1)` or `X = c_int(1)`.
            is_own = bool(owner) and dotted(value.func)[-1:] == owner[-1:]
            if is_own or (len(value.args) == 1 and self._is_integer_type(value.func, wrapper=True)):
                value = _the_number(value.args) or value
        elif isinstance(value, ast.Tuple) and (number := _the_number(value.elts)):
            carries = integer_of(ast.literal_eval(number)) if self._span(number) else None
        written = Written(
            line,
            self._span(number or value),
            is_public=not name.startswith("_")
            and (bool(owner) or not isinstance(value, ast.Tuple)),
            is_conditional=self._conditions > 0,
            carries=carries,
        )
        return Entry(name, spelled(value), written=written)

    def _unpacked(self, targets: list[ast.expr], value: ast.expr, scope: Path) -> Iterator[Entry]:
        values = containers.items_of(value, len(targets))
        for index, target in enumerate(targets):
            if isinstance(target, ast.Name) and values:
                yield self._entry(target.id, target.lineno, values[index], scope)
            elif isinstance(target, ast.Name):
                written = Written(target.lineno)
                yield Entry(target.id, spelled(value), doubt=_UNPACKED, written=written)

    def _container(self, node: ast.expr, path: Path) -> bool:
        """Read a dict, a list or a `Literal`, or an enum that a call makes of one."""
        found = containers.read(node, self._module)
        if found is None or path[-1:] in (("__all__",), ("__slots__",), ("_ignore_",)):
            return False
        entries = []
        for name, line, value in found.rows:
            if not self._container(value, (*path, name)) and isinstance(value, _SCALARS):
                entries.append(self._entry(name, line, value, ()))
        if path or found.shape is not Shape.ENUM:
            self._found.append(Extent(node.lineno, node.end_lineno or node.lineno))
            self._declare(path, node.lineno, entries, found.shape, bases=found.bases)
        return True

    def _is_integer_type(self, node: ast.expr, *, wrapper: bool = False) -> bool:
        match node:
            case ast.Call(func=function, args=[_, base]) if dotted(function)[-1:] == ("NewType",):
                node = base
        name = "".join(dotted(node)[-1:])
        if wrapper and name == "int":  # `int("1")` and `int(1.5)` convert.
            return False
        return name in self._integer_types or bool(_INTEGER_TYPE.fullmatch(name))

    def _unless_rebound(self, entries: list[Entry]) -> list[Entry]:
        """A constant is trusted only if every binding of its name is the same assignment."""
        alike = Counter((entry.name, entry.expression) for entry in entries)
        module, judged = self._module, []
        for entry in entries:
            is_rebound = alike[entry.name, entry.expression] != module.bindings[entry.name]
            if is_rebound:
                entry = replace(entry, doubt=_CONDITIONAL)
            elif entry.written and entry.written.line < module.last_star_line:
                entry = replace(entry, unproven=True)
            judged.append(entry)
        return judged

    def _span(self, node: ast.expr) -> LiteralSpan | None:
        if not is_literal(node) or not hasattr(node, "lineno") or node.lineno != node.end_lineno:
            return None
        line = self._parsed.lines[node.lineno - 1].encode(errors="replace")
        text = line[node.col_offset : node.end_col_offset].decode(errors="replace")
        is_number = text.lstrip("+- ")[:1].isdigit()
        if not is_number:
            return None
        return LiteralSpan(node.lineno, node.col_offset, text)

    def _comment(self, statement: ast.stmt) -> str | None:
        """In a whole file, the comment behind an assignment, or else the `#:` lines above it."""
        lines, row = self._parsed.lines, statement.lineno - 1
        last = lines[(statement.end_lineno or statement.lineno) - 1]
        if not self._code.path:
            return None
        if "#" in last:
            behind = _TRAILING_COMMENT.match(
                last.encode(errors="replace"), statement.end_col_offset or 0
            )
            if behind:
                return tidy(behind[1].decode(errors="replace"))
        start = row
        while start and lines[start - 1].lstrip().startswith("#:"):
            start -= 1
        if start < row:
            return tidy(" ".join(line.lstrip()[2:] for line in lines[start:row]))
        return None


def _neighbours(node: ast.ImportFrom) -> list[Neighbour]:
    folder = "../" * (node.level - 1)
    modules = [node.module] if node.module else [alias.name for alias in node.names]
    return [Neighbour(f"{folder}{module.replace('.', '/')}.py") for module in modules]


def _the_number(arguments: Sequence[ast.expr]) -> ast.expr | None:
    """The one argument that is no text. Of two, either may be the value."""
    numbers = [node for node in arguments if not isinstance(getattr(node, "value", 0), str)]
    if len(numbers) != 1:
        return None
    return numbers[0]


def _inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, ast.ExceptHandler | ast.match_case):
            yield from child.body


def _one_per_name(entries: Iterator[Entry]) -> list[Entry]:
    kept: dict[object, Entry] = {}
    for index, entry in enumerate(entries):
        first = kept.setdefault(entry.name or index, entry)
        if first.expression != entry.expression:
            kept[entry.name] = replace(first, doubt=_CONDITIONAL)
    return list(kept.values())


def _docstring(statement: ast.stmt | None) -> str | None:
    match statement:
        case ast.Expr(value=ast.Constant(value=str(text))):
            return tidy(text.encode(errors="replace").decode())
    return None
