"""What the names in a module stand for: its imports, its functions, its classes and constants."""

import ast
import builtins
from collections import Counter
from typing import NamedTuple

from enumcat.catalogue.findings import Declaration, Evidence
from enumcat.catalogue.names import Path
from enumcat.languages.python.expression import dotted


class Function(NamedTuple):
    """A function that only returns an expression, as bindings spell C's macros."""

    parameters: list[str]
    body: ast.expr


class Module:
    """One module's top level. The `path` of a package ends in `__init__`."""

    def __init__(self, tree: ast.Module, path: Path) -> None:
        self.path = path[:-1] if path[-1:] == ("__init__",) else path
        self.imports: dict[str, str] = {}
        """The dotted name of what each name is imported as."""
        self.star_imports: list[Path] = []
        self.scopes: dict[Path, Declaration] = {}
        """Its constants, and each of its classes, by the path within the module."""
        self.formulas: dict[str, Function] = {}
        self.bindings: Counter[str] = Counter()
        """How often each name is bound, in any way."""
        self.last_star_line = 0
        """A `*` may bind anew any name that is bound before it."""
        self.patched: set[str] = set()
        """The classes whose members' `_value_` is set from outside."""
        self._own = {getattr(statement, "name", None) for statement in tree.body}
        pending: list[ast.AST] = list(reversed(tree.body))
        while pending:
            pending += reversed(self._note(pending.pop(), path))

    @property
    def has_own_auto(self) -> bool:
        """Whether `auto` may be something other than the standard library's."""
        is_standard = self.imports.get("auto") == "enum.auto"
        return self.bindings["auto"] > (1 if is_standard else 0)

    def qualified(self, base: ast.expr) -> str | None:
        """The full name of an imported base. Another package's `StrEnum` has other rules."""
        first, *rest = dotted(base) or [""]
        if first in self.imports:
            return ".".join([self.imports[first], *rest])
        # A name that the module does not define comes from its `*`, as in `from aenum import *`.
        is_defined = first in self._own or hasattr(builtins, first)
        if first and "*" in self.imports and not is_defined:
            return self.imports["*"].removesuffix("*") + ".".join([first, *rest])
        return None

    def _note(self, node: ast.AST, path: Path) -> list[ast.AST]:
        """Take in one node of the top level, and return those within it that belong there too."""
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()):
                self.bindings[name] += 1
            case ast.Import() | ast.ImportFrom():
                self._note_import(node, path)
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()):
                self.bindings[name] += 1
            case ast.Attribute(attr="_value_", ctx=ast.Store()):
                self.patched.update(dotted(node)[:1])
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                self._note_definition(node)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                self.bindings[name] += 1
                self._note_formula(name, function.args, function.body)
            case _:
                return list(ast.iter_child_nodes(node))
        return []

    def _note_definition(self, node: ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        pending: list[ast.AST] = [node]
        while pending:  # `global` is a statement, so no expression need be searched.
            statement = pending.pop()
            if isinstance(statement, ast.Global):
                self.bindings.update(statement.names)
            for field in ("body", "orelse", "handlers", "finalbody"):
                pending += getattr(statement, field, ())
        if isinstance(node, ast.ClassDef):
            return
        self.bindings[node.name] += 1
        match node.body[1:] if ast.get_docstring(node) else node.body:
            case [ast.Return(value=ast.expr() as value)] if not node.decorator_list:
                self._note_formula(node.name, node.args, value)

    def _note_formula(self, name: str, arguments: ast.arguments, body: ast.expr) -> None:
        if not (arguments.kwonlyargs or arguments.vararg or arguments.kwarg):
            parameters = [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
            self.formulas[name] = Function(parameters, body)

    def _note_import(self, node: ast.Import | ast.ImportFrom, path: Path) -> None:
        package: list[str] = []
        if isinstance(node, ast.ImportFrom):
            if node.level:
                package += path[: -node.level]
            package += filter(None, [node.module])
        for alias in node.names:
            name, target = alias.asname or alias.name, ".".join([*package, alias.name])
            if name == "*" and package != ["enum"]:
                self.star_imports.append(tuple(".".join(package).split(".")))
                self.last_star_line = node.lineno
            if self.imports.get(name) != target:
                self.bindings[name] += 1
            # Of two imports under a condition, the one that is not the standard's may be taken.
            if self.imports.get(name, "enum.").startswith("enum."):
                self.imports[name] = target


class ModuleFile(Evidence, frozen=True):
    """A module that others may import from."""

    module: Module
