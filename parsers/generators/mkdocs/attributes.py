"""An attribute's signature, and how it joins the class's source. Shared by HTML and text."""

import ast
import re
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, one_per_name
from enumcat.languages.python.public import class_details, parse_module

_SIGNATURE = re.compile(r"(?:\w++\.)*+(\w++)\s*+(?::[^=]*+)?(?:=\s*+(.+))?", re.DOTALL)
_REGROUPED = Doubt(
    WarningCode.UNKNOWN_VALUE,
    "older mkdocstrings drops brackets, so an initialiser may be grouped otherwise",
)
_OPERATOR = re.compile(r"<<|>>|\*\*|//|[-+*/%|&^~]")
_ASSOCIATIVE = (ast.BitOr, ast.BitAnd, ast.BitXor, ast.Add, ast.Mult)


def attribute(signature: str) -> Entry | None:
    """The member in `NAME: int = 1`."""
    found = _SIGNATURE.fullmatch(signature.strip())
    if not found:
        return None
    expression = found[2] and re.sub(r"\s*\n\s*", " ", found[2])
    return Entry(
        found[1], expression, doubt=_REGROUPED if _may_have_lost_brackets(expression) else None
    )


def with_source(
    shown: Declaration, entries: Sequence[Entry], source: Declaration | None
) -> Declaration:
    """A class's source block is part of its entry: it lists the members, and in their order."""
    listed = one_per_name(entries)
    if source is None:
        return replace(shown, entries=listed)
    written = class_details(source)
    by_name = {entry.name: entry for entry in listed}
    members = tuple(
        replace(
            entry, description=twin.description or entry.description, deprecated=twin.deprecated
        )
        if (twin := by_name.get(entry.name))
        else entry
        for entry in source.entries
    )
    return replace(
        shown,
        entries=members,
        form=forms.CODE,
        description=shown.description or source.description,
        details=replace(written, bases=class_details(shown).bases or written.bases),
    )


def _may_have_lost_brackets(expression: str | None) -> bool:
    """Griffe 0.25 and its like print `(1 << 4) - 1` as `1 << 4 - 1`, which is another number."""
    text = (expression or "").removeprefix("( ")  # The formatter's own, around a long expression.
    keeps_brackets = re.search(r"(?<!\w)\(", text)
    if keeps_brackets or len(_OPERATOR.findall(text)) < 2:
        return False
    module = parse_module(expression or "")
    if not module:
        return False
    for node in ast.walk(module):
        if isinstance(node, ast.BinOp) and (
            _regroups(node, node.left) or _regroups(node, node.right)
        ):
            return True
    return False


def _regroups(outer: ast.BinOp, operand: ast.expr) -> bool:
    if isinstance(operand, ast.UnaryOp):
        return operand is outer.left
    if not isinstance(operand, ast.BinOp):
        return False
    same = type(operand.op) is type(outer.op) and isinstance(outer.op, _ASSOCIATIVE)
    # `1 << 2 | 1 << 3` is a set of bits. Nobody means `1 << (2 | 1) << 3` by it.
    bits = isinstance(operand.op, ast.LShift | ast.Pow) and isinstance(outer.op, ast.BitOr)
    return not (same or bits)
