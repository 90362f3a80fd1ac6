"""What the names in a module stand for: its imports and its constants."""

import ast
import builtins
from collections import Counter

from enumcat.languages.python.expression import dotted, spelled


class Module:
    """One module's top level. `path` is dotted, and that of a package ends in `__init__`."""

    def __init__(self, tree: ast.Module, path: str) -> None:
        self._imports: dict[str, str] = {}
        bindings: Counter[str] = Counter()
        for node in _top_level_nodes(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note(node, path)
                bindings.update(alias.asname or alias.name for alias in node.names)
            elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                bindings[node.id] += 1
        for node in ast.walk(tree):
            if isinstance(node, ast.Global):
                bindings.update(node.names)
        # Any name may come from a `*`, but those of `enum` are known.
        is_open = self._imports.get("*", "enum.*") != "enum.*"
        self._own = {getattr(statement, "name", None) for statement in tree.body}
        self.has_own_auto = "auto" in self._own or (
            bindings["auto"] > 0 and self._imports.get("auto") != "enum.auto"
        )
        self.constants: dict[str, str] = {}
        """The initialiser of each name that is bound once, and under no condition."""
        for statement in () if is_open else tree.body:
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ) if bindings[name] == 1 and isinstance(
                    value, ast.Constant | ast.BinOp | ast.UnaryOp | ast.Name
                ):
                    self.constants[name] = spelled(value)

    def qualified(self, base: ast.expr) -> str | None:
        """The full name of an imported base. Another package's `StrEnum` has other rules."""
        first, *rest = dotted(base) or [""]
        if first in self._imports:
            return ".".join([self._imports[first], *rest])
        # A name that the module does not define comes from its `*`, as in `from aenum import *`.
        if (
            first
            and "*" in self._imports
            and first not in self._own
            and not hasattr(builtins, first)
        ):
            return self._imports["*"].removesuffix("*") + ".".join([first, *rest])
        return None

    def _note(self, node: ast.Import | ast.ImportFrom, path: str) -> None:
        package: list[str] = []
        if isinstance(node, ast.ImportFrom):
            package = path.split(".")[: -node.level] if node.level else []
            package += filter(None, [node.module])
        for alias in node.names:
            name = alias.asname or alias.name
            # Of two imports under a condition, the one that is not the standard's may be taken.
            if self._imports.get(name, "enum.").startswith("enum."):
                self._imports[name] = ".".join([*package, alias.name])


def _top_level_nodes(tree: ast.Module) -> list[ast.AST]:
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            nodes += ast.iter_child_nodes(node)
    return nodes
