"""The constants in Rust code: enums, `const`s, and the bodies of macros that look like either."""

import re
from collections.abc import Iterator, Sequence

import tree_sitter_rust
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.languages.bindings import File, Group, Sighting
from enumcat.languages.integers import INT, IntType
from enumcat.languages.outcome import UnknownValueError
from enumcat.languages.treesitter.trees import (
    Definition,
    Number,
    Result,
    TreeReader,
    exactly,
    field_text,
    line_of,
    parts,
    text_of,
    unaliased,
)

_C_BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "longlong": 64}
_TYPES = {
    **{f"{s}{bits}": IntType(bits, s == "i") for s in "iu" for bits in (8, 16, 32, 64, 128)},
    **{f"{s}size": IntType(64, s == "i") for s in "iu"},
    **{f"c_{s}{name}": IntType(bits, not s) for s in ("", "u") for name, bits in _C_BITS.items()},
}
_REPR = re.compile(r"repr\(.*\b([iu](?:\d+|size))\b")
_MACRO_HEAD = re.compile(r"\b(enum|struct|impl|flags) (\w+)(?: : ([\w: ]+))?$")
_FROM_BITS = re.compile(r"[\w:]+::from_bits_(?:truncate|retain)")
_CFG = re.compile(r"\s*\[\s*cfg\s*\(")
_BEFORE_AN_ITEM = ("attribute_item", "line_comment", "block_comment")
_LEAD = b"const _: _ = "
_LONGEST_HEAD = 12


def read_constants(file: File) -> Iterator[Sighting]:
    """The reader of Rust."""
    return _Rust().read(file.text)


class _Rust(TreeReader):
    def __init__(self) -> None:
        super().__init__(tree_sitter_rust.language())
        self._aliases: dict[str, str] = {}
        self._casts = 0

    def visit(self, node: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        name, body = field_text(node, "name"), node.child_by_field_name("body")
        if node.type.endswith("attribute_item"):
            self._attribute(node)
        elif node.type in ("mod_item", "impl_item", "trait_item") and body:
            self.mark_block(node)
            yield body, (*scope, name or names.last(field_text(node, "type")))
        elif node.type == "enum_item" and body:
            self._enum(node, body, (*scope, name))
        elif node.type == "const_item":
            self._const(node, scope)
        elif node.type == "type_item":
            self._alias(name, field_text(node, "type"))
        elif node.type == "struct_item" and body and len(body.children_by_field_name("type")) == 1:
            self._alias(name, field_text(body, "type"))
        elif node.type == "token_tree":
            yield from self._macro_body(node, scope)
        elif node.type not in ("function_item", "macro_definition"):
            if node.type == "macro_invocation":
                self.mark_block(node)
                if _CFG.search(text_of(node)):
                    self.mark_condition(node, node)
            yield from ((child, scope) for child in parts(node))

    def _attribute(self, node: Node) -> None:
        """`#[cfg]` governs the item after it, and `#![cfg]` the one around it."""
        if not _CFG.search(text_of(node)):
            return
        item = node.parent if node.type == "inner_attribute_item" else node
        while item and item.type in _BEFORE_AN_ITEM:
            item = item.next_named_sibling
        self.mark_condition(node, item or node)

    def _alias(self, name: str, target: str) -> None:
        is_new = self._aliases.setdefault(name, names.last(target)) == names.last(target)
        if not is_new:
            self._aliases[name] = ""

    def _const(self, node: Node, scope: names.Path) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        kind = field_text(node, "type")
        # `const A: Kind = 1` is how bindings spell a member of the C enum `Kind`.
        own = names.last(kind)
        is_plain = own in _TYPES or own in ("Self", *scope[-1:]) or not own.isidentifier()
        if name and value:
            group = Group(scope if is_plain else (*scope, own))
            self.define(Definition(name, group, scope, value, _own_type(kind, scope)))

    def _enum(self, node: Node, body: Node, path: names.Path) -> None:
        variants = [each for each in parts(body) if each.type == "enum_variant"]
        kind, has_repr = "isize", False
        before = node.prev_named_sibling
        while before and before.type in _BEFORE_AN_ITEM:
            if before.type == "attribute_item" and "repr(" in text_of(before):
                found, has_repr = _REPR.search(text_of(before)), True
                kind = found[1] if found else kind
            before = before.prev_named_sibling
        # With fields and no discriminant, an enum's numbers cannot be seen, so none relies on them.
        has_fields = any(each.child_by_field_name("body") for each in variants)
        is_numbered = not has_fields or kind != "isize"
        has_values = any(each.child_by_field_name("value") for each in variants)
        group = Group(path, "enum", line_of(node), is_nominal=not has_repr and not has_values)
        members = [
            Definition(name, group, path, value, kind, is_settled=is_numbered)
            for each in variants
            if (name := each.child_by_field_name("name"))
            for value in [each.child_by_field_name("value")]
        ]
        conditions = [each for each in parts(body) if _CFG.match(text_of(each), 1)]
        for condition in conditions:
            self._attribute(condition)
        self.mark_block(node)
        self.define_members(members, body, conditions)

    def _macro_body(self, tree: Node, scope: names.Path) -> Iterator[tuple[Node, names.Path]]:
        for item in _items(tree):
            if len(item) > 2 and text_of(item[0]) == "const" and item[1].type == "identifier":
                self.define(self._item(item[1:], Group(scope), scope, ""))
                continue
            for at, token in enumerate(item):
                if token.type != "token_tree" or token.children[0].type != "{":
                    continue
                head = item[max(at - _LONGEST_HEAD, 0) : at]
                words = " ".join("." if e.type == "token_tree" else text_of(e) for e in head)
                if found := _MACRO_HEAD.search(words):
                    self._macro_enum(token, found, scope)
                else:
                    yield token, scope

    def _macro_enum(self, body: Node, head: re.Match[str], scope: names.Path) -> None:
        keyword, name, kind = head[1], head[2], (head[3] or "").replace(" ", "")
        path, members = (*scope, name), []
        if kind:
            self._alias(name, kind)
        group = Group(path, "enum", line_of(body))
        for item in _items(body):
            is_constant = text_of(item[0]) == "const"
            tokens = item[1:] if is_constant else item
            if (is_constant or keyword == "enum") and tokens and tokens[0].type == "identifier":
                members.append(self._item(tokens, group, path, kind))
        self.mark_block(body)
        conditions = [each for each in parts(body) if _CFG.match(text_of(each))]
        self.define_members(members, body, conditions)

    def _item(
        self, tokens: Sequence[Node], group: Group, scope: names.Path, kind: str
    ) -> Definition:
        """`NAME`, `NAME = value` or `NAME: Type = value`, of which the value is not parsed yet."""
        name, words = tokens[0], [text_of(token) for token in tokens]
        if "=" not in words[:-1]:
            return Definition(name, group, scope, None, kind, is_settled=len(tokens) == 1)
        equals = words.index("=")
        first = tokens[equals + 1]
        source = self.source[first.start_byte : tokens[-1].end_byte]
        item = self.parser.parse(_LEAD + source + b";").root_node.children[0]
        value = item.child_by_field_name("value")
        return Definition(
            name,
            group,
            scope,
            value,
            "".join(words[2:equals]) or kind,
            is_settled=value is not None and not item.has_error,
            origin=(first.start_point[0], first.start_point[1] - len(_LEAD)),
        )

    def _type(self, name: str) -> IntType | None:
        return _TYPES.get(unaliased(names.last(name), self._aliases))

    def named(self, path: names.Path, within: Definition) -> Result:
        if len(path) > 1 and path[-1] in ("MIN", "MAX") and (kind := _TYPES.get(path[-2])):
            return Number(kind.lowest if path[-1] == "MIN" else kind.highest, kind)
        return super().named(path[1:] if path[1:] and path[0] in ("Self", "self") else path, within)

    def literal(self, value: int, suffix: str) -> Number:
        return Number(value, _TYPES.get(suffix))

    def operand(self, node: Node, within: Definition) -> tuple[Node, str] | None:
        inner = parts(node)
        if node.type == "type_cast_expression":
            return inner[0], text_of(inner[1])
        if node.type == "field_expression" and text_of(inner[1]) in ("0", "bits"):
            return inner[0], ""
        if node.type == "struct_expression" and len(fields := parts(inner[1])) == 1:
            return parts(fields[0])[-1], ""
        if node.type == "call_expression":
            function, given = text_of(inner[0]), parts(inner[1])
            wraps = names.last(function) in ("Self", names.last(within.type_name))
            if len(given) == 1 and (wraps or _FROM_BITS.fullmatch(function)):
                return given[0], ""
            if not given and function.endswith(".bits"):
                return inner[0], ""
        return None

    def evaluate(self, node: Node, within: Definition) -> Result:
        is_cast = node.type == "type_cast_expression"
        self._casts += is_cast
        try:
            return super().evaluate(node, within)
        finally:
            self._casts -= is_cast

    def unary(self, sign: str, operand: Number, within: Definition) -> Number:
        if sign == "-":
            return operand._replace(value=-operand.value)
        # Under a cast the constant's own type does not reach the literal.
        kind = operand.type or (None if self._casts else self._type(within.type_name))
        is_flags = within.group.kind == "enum" and operand.type and within.origin != (0, 0)
        if sign != "!" or kind is None or is_flags:
            raise UnknownValueError("the result depends on a type")
        return Number(kind.convert(~operand.value), kind)

    def binary(self, sign: str, left: Number, right: Number, within: Definition) -> Number:
        value = exactly(sign, left.value, right.value)
        if sign != "<<":
            return Number(value, left.type or (None if sign == ">>" else right.type))
        kind = left.type or (INT if self._casts else self._type(within.type_name))
        return Number(kind.convert(value) if kind else value, left.type)

    def converted(self, number: Number, type_name: str) -> Number:
        if kind := self._type(type_name):
            return Number(kind.convert(number.value), kind)
        if not 0 <= number.value <= _TYPES["i8"].highest:
            raise UnknownValueError(f"the type {type_name} is unknown")
        return Number(number.value)

    def declared(self, number: Number, definition: Definition) -> Number:
        return Number(number.value, self._type(definition.type_name))


def _own_type(name: str, scope: names.Path) -> str:
    return scope[-1] if name == "Self" and scope else name


def _items(tree: Node) -> Iterator[list[Node]]:
    """The tokens between a macro's commas and semicolons, without attributes and `pub`."""
    item: list[Node] = []
    for token in tree.children[1:]:
        text = "" if token.type == "token_tree" else text_of(token)
        is_bracket = token.type == "token_tree" and token.children[0].type != "{"
        if text in (",", ";", "}", ")", "]"):
            if item:
                yield item
            item = []
        elif "comment" not in token.type and (item or not (text in ("#", "pub") or is_bracket)):
            item.append(token)
