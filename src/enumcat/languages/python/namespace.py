"""What the names of a module stand for, so far as its text alone says."""

import ast
from collections.abc import Callable, Mapping, Sequence

from enumcat.catalogue.model import Value
from enumcat.catalogue.names import Path
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.python.expression import apply, dotted, evaluate

_MOST_CALLS = 100


class Namespace:
    """Constants, and functions that are one expression, as bindings spell C's macros."""

    def __init__(self) -> None:
        self._values: dict[Path, Value | None] = {}
        self._formulas: dict[Path, tuple[list[Path], ast.expr] | None] = {}
        self._imports: dict[str, list[tuple[str, Callable[[], Namespace]]]] = {}
        self._calls = 0

    def bind_imports(self, aliases: Sequence[ast.alias], module: Callable[[], "Namespace"]) -> None:
        """Note the names of a `from … import`. The module is read only if one is needed."""
        for alias in aliases:
            self._imports.setdefault(alias.asname or alias.name, []).append((alias.name, module))

    def bind(self, path: Path, value: Value | None) -> None:
        """Give a name its value. With two different ones, it has none."""
        self._values[path] = value if self._values.get(path, value) == value else None

    def bind_function(self, path: Path, node: ast.FunctionDef | ast.Lambda) -> None:
        """Note a function, which counts only if it just returns an expression."""
        body = node.body if isinstance(node, ast.Lambda) else _returned(node)
        parameters: list[Path] = [(each.arg,) for each in (*node.args.posonlyargs, *node.args.args)]
        is_plain = path not in self._formulas and not node.args.kwonlyargs
        self._formulas[path] = (parameters, body) if body and is_plain else None

    def value(self, node: ast.expr, scope: Path) -> Value | None:
        """The value of an expression within a class, or None if it is unknown."""
        self._calls = 0
        try:
            return self._evaluate(node, scope, {})
        except (UnknownValueError, RecursionError):
            return None

    def _evaluate(self, node: ast.expr, scope: Path, given: Mapping[Path, Value]) -> Value:
        def lookup(path: Path) -> Value:
            path = path[:-1] if path[1:] and path[-1] == "value" else path
            value = given.get(path, self._values.get((*scope, *path)))
            if value is None and (*scope, *path) not in self._values:
                home, own = self._home(path)
                value = home._values.get(own)
            if value is None:
                raise UnknownValueError(f"{path[-1]} is unknown")
            return value

        def call(inner: ast.Call) -> Value:
            name, self._calls = dotted(inner.func), self._calls + 1
            arguments = [self._evaluate(each, scope, given) for each in inner.args]
            if name == ("ord",) and name not in self._formulas:
                return apply(ord, *arguments)
            home, own = self._home(name)
            parameters, body = home._formulas.get(own) or ([], None)
            fits = len(parameters) == len(arguments) and not inner.keywords
            if body is None or not fits or self._calls > _MOST_CALLS:
                raise UnknownValueError("only running the call would give the value")
            home._calls = self._calls
            return home._evaluate(body, (), dict(zip(parameters, arguments, strict=True)))

        return evaluate(node, lookup, call)

    def _home(self, path: Path) -> tuple["Namespace", Path]:
        """The one module that defines a name, and what it is called there."""
        if not path or self._defines(path):
            return self, path
        named = [(load(), (name, *path[1:])) for name, load in self._imports.get(path[0], ())]
        starred = ((load(), path) for _, load in self._imports.get("*", ()))
        homes = named or [(module, own) for module, own in starred if module._defines(own)]
        return homes[0] if len(homes) == 1 else (self, path)

    def _defines(self, path: Path) -> bool:
        return path in self._values or path in self._formulas


def _returned(function: ast.FunctionDef) -> ast.expr | None:
    match function.body[1:] if ast.get_docstring(function) else function.body:
        case [ast.Return(value=value)] if not function.decorator_list:
            return value
    return None
