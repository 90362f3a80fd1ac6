"""Rust: enums, `const`s, and the bodies of macros that look like either."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import tree_sitter_rust
from msgspec.structs import replace
from tree_sitter import Node

from enumcat.catalogue import names
from enumcat.catalogue.findings import (
    Entry,
)
from enumcat.languages.outcome import NO_NUMBER
from enumcat.languages.source_text import literal_in
from enumcat.languages.treesitter.language import TreeLanguage
from enumcat.languages.treesitter.reading import (
    Formula,
    Import,
    SameType,
    Scope,
    TreeReader,
    Visits,
    field_text,
    line_of,
    parts,
    text_of,
    within,
)
from enumcat.languages.treesitter.rust_values import INTEGER_TYPES, RustValues, from_module

_REPR = re.compile(r"repr\(.*\b([iu](?:\d+|size))\b")
_MACRO_HEAD = re.compile(r"\b(enum|struct|impl|flags) (\w+)(?: : ([\w: ]+))?$")
_CFG = re.compile(r"\s*\[\s*cfg\s*\(")
_SERDE = re.compile("serde|Serialize|Deserialize")
_RENAME = re.compile(r'serde\(.*\brename="([^"\\]*)"')
_RENAME_ALL = re.compile(r'serde\(.*\brename_all="([^"]*)"')
_BEFORE_AN_ITEM = ("attribute_item", "line_comment", "block_comment")
_LONGEST_HEAD = 12
_ELSEWHERE = ("#[path]",)  # No module has this path.


class _Reader(TreeReader):
    separator = "::"

    def prepared(self, text: str) -> str:
        """A file's place below `src/` gives its module, and the folder above that its crate."""
        crate, has_src, within = f"/{self.code.path or ''}".rpartition("/src/")
        if not has_src:
            crate, _, within = within.rpartition("/")
        modules = within.removesuffix(".rs").split("/")
        if modules[-1] in ("lib", "main", "mod", ""):
            modules.pop()
        self.root = (crate if self.code.path else self.file, *modules)
        name = re.sub(r"-\d.*", "", crate.rpartition("/")[2]).replace("-", "_")
        self.module = (name, *modules) if has_src and name.isidentifier() else tuple(modules)
        return text

    def visit(self, node: Node, scope: Scope) -> Visits:
        name, body = field_text(node, "name"), node.child_by_field_name("body")
        if node.type.endswith("attribute_item"):
            self._attribute(node)
        elif node.type in ("mod_item", "impl_item", "trait_item") and body:
            self.mark_extent(node)
            name = name or names.last(field_text(node, "type"))
            yield body, scope.enter(name, is_seen=node.type == "mod_item")
        elif node.type == "enum_item" and body:
            self._enum(node, body, scope.enter(name, is_public=_is_public(node), is_seen=False))
        elif node.type in ("const_item", "static_item"):
            self._const(node, scope)
        elif node.type == "token_tree":
            yield from self._macro_body(node, scope)
        elif node.type == "macro_invocation":
            self.mark_extent(node)
            if _CFG.search(text_of(node)):
                self.mark_conditional(line_of(node), node.end_point[0] + 1)
            yield parts(node)[-1], scope
        elif node.type in ("source_file", "declaration_list", "expression_statement", "ERROR"):
            yield from within(node, scope)
        else:
            self._helper(node, name, scope)

    def _helper(self, node: Node, name: str, scope: Scope) -> None:
        """Record what constants may use: another name for a type, an import or a `const fn`."""
        body = node.child_by_field_name("body")
        if node.type == "type_item":
            self.evidence.append(SameType(self.file, name, field_text(node, "type")))
        elif node.type == "struct_item" and body and len(body.children_by_field_name("type")) == 1:
            self.evidence.append(SameType(self.file, name, field_text(body, "type")))
        elif node.type == "mod_item" and "path=" in _attributes(node):
            # The file of the module's name, if there is one, may be for another platform.
            self.evidence.append(Import(self.file, (*self.root, *scope.sees), name, _ELSEWHERE))
        elif node.type == "use_declaration":
            self._use(parts(node)[-1], (), (*self.root, *scope.sees))
        elif node.type == "function_item" and len(parts(body)) == 1:
            parameters = tuple(
                (field_text(part, "pattern"), field_text(part, "type"))
                for part in parts(node.child_by_field_name("parameters"))
            )
            path, returns = (*self.root, *scope.path, name), field_text(node, "return_type")
            if "const fn" in text_of(node):
                formula = Formula(self.file, path, parameters, text_of(parts(body)[0]), returns)
                self.evidence.append(formula)

    def _use(self, node: Node, before: names.Path, module: names.Path) -> None:
        if node.type in ("scoped_use_list", "use_list"):
            before += names.split(field_text(node, "path"))
            for part in parts(node.child_by_field_name("list") or node):
                self._use(part, before, module)
            return
        written = field_text(node, "path") if node.type == "use_as_clause" else text_of(node)
        if path := (*before, *names.split(written)):
            name = field_text(node, "alias") or path[-1]
            target = from_module(path[:-1] if name == "*" else path, module)
            is_conditional = self.is_under_a_condition(node)
            self.evidence.append(Import(self.file, module, name, target, is_conditional))

    def _attribute(self, node: Node) -> None:
        """`#[cfg]` governs the item after it, and `#![cfg]` the one around it."""
        if not _CFG.search(text_of(node)):
            return
        item = node.parent if node.type == "inner_attribute_item" else node
        while item and item.type in _BEFORE_AN_ITEM:
            item = item.next_named_sibling
        self.mark_conditional(line_of(node), (item or node).end_point[0] + 1)

    def is_conditional(self, enum: Node, member: Node) -> bool:
        """A whole enum may stand on one line, so its members' own attributes decide."""
        return member.id in self._gated

    def _const(self, node: Node, scope: Scope) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if not name or not value:
            return
        array = parts(value)[-1] if value.type == "reference_expression" else value
        if array.type == "array_expression":
            rows = [(str(index), item) for index, item in enumerate(parts(array))]
            self.add_names(node, scope.enter(text_of(name)), rows)
        elif node.type == "const_item":
            type_name = field_text(node, "type")
            if type_name == "Self" and scope.path:
                type_name = scope.path[-1]
            # `const A: Kind = 1` is how bindings spell a member of the C enum `Kind`.
            owner = names.last(type_name)
            if owner in INTEGER_TYPES or owner in scope.path[-1:] or not owner.isidentifier():
                owner = ""
            entry = self.entry(node, name, value, type_name, is_public=_is_public(node))
            self.add_constant(entry, node, scope, owner)

    def _enum(self, node: Node, body: Node, scope: Scope) -> None:
        attributes = _attributes(node)
        variants = [part for part in parts(body) if part.type == "enum_variant"]
        sized = _REPR.search(attributes)
        # With fields and no integer `repr`, no program can see an enum's numbers.
        has_numbers = sized or not any(variant.child_by_field_name("body") for variant in variants)
        has_attributes = "#" in text_of(body)
        members = []
        for variant in variants:
            entry = self._variant(
                variant, _attributes(variant) if has_attributes else "", attributes
            )
            if not has_numbers and not entry.expression:
                entry = replace(entry, doubt=NO_NUMBER)
            members.append((variant, entry))
        is_numbered = "repr(" in attributes or any(entry.expression for _, entry in members)
        type_name = sized[1] if sized else None
        self.add_enum(node, scope, members, type_name=type_name, is_unnumbered=not is_numbered)

    def _variant(self, node: Node, attributes: str, enum_attributes: str) -> Entry:
        if _CFG.search(attributes):
            self._gated.add(node.id)
            self.mark_conditional(line_of(node), line_of(node))
        name = node.child_by_field_name("name") or node
        entry = self.entry(node, name, node.child_by_field_name("value"))
        if entry.written and _SERDE.search(enum_attributes):
            wire_name = _wire_name(entry.name, attributes, enum_attributes)
            return replace(entry, written=replace(entry.written, carries=wire_name))
        return entry

    def _macro_body(self, tree: Node, scope: Scope) -> Visits:
        for item in _items(tree):
            if len(item) > 2 and text_of(item[0]) == "const" and item[1].type == "identifier":
                self.add_constant(self._macro_entry(item[1:], ""), tree, scope)
                continue
            for index, token in enumerate(item):
                if token.type != "token_tree" or token.children[0].type != "{":
                    continue
                head = item[max(index - _LONGEST_HEAD, 0) : index]
                words = " ".join(
                    "." if word.type == "token_tree" else text_of(word) for word in head
                )
                if found := _MACRO_HEAD.search(words):
                    self._macro_enum(token, found, scope)
                else:
                    yield token, scope

    def _macro_enum(self, body: Node, head: re.Match[str], scope: Scope) -> None:
        keyword, name, type_name = head[1], head[2], (head[3] or "").replace(" ", "")
        if type_name:
            self.evidence.append(SameType(self.file, name, type_name))
        members, since = [], body.start_byte
        for item in _items(body):
            is_constant = text_of(item[0]) == "const"
            tokens = item[1:] if is_constant else item
            if (is_constant or keyword == "enum") and tokens and tokens[0].type == "identifier":
                if _CFG.search(self.source[since : item[0].start_byte].decode()):
                    self._gated.add(tokens[0].id)
                # A macro may make anything of `A = 1`, but `const A = 1` says what it is.
                entry = replace(self._macro_entry(tokens, type_name), unproven=not is_constant)
                members.append((tokens[0], entry))
            since = item[-1].end_byte
        if members:
            inner = scope.enter(name, is_seen=False)
            if keyword == "enum":  # Such macros mostly make a plain constant of each member.
                module, home = (*self.root, *scope.sees), (*self.root, *inner.path)
                self.evidence.append(Import(self.file, module, "*", home))
            self.add_enum(
                body, inner, members, type_name=type_name or None, flags=keyword != "enum"
            )

    def _macro_entry(self, tokens: Sequence[Node], type_name: str) -> Entry:
        """`NAME`, `NAME = value` or `NAME: Type = value`, as a macro's loose tokens."""
        name, words = tokens[0], [text_of(token) for token in tokens]
        row, column = name.start_point
        start = row, column - len("const ") * self.lines.rows[row][:column].endswith(b"const ")
        entry = self.entry(name, name, None, type_name)
        entry = replace(entry, description=self.lines.description(start, tokens[-1].end_point))
        if "=" not in words[:-1] or not entry.written:
            if len(tokens) == 1:
                return entry
            return replace(entry, doubt=NO_NUMBER)
        equals = words.index("=")
        first = tokens[equals + 1]
        expression = self.source[first.start_byte : tokens[-1].end_byte].decode()
        written = replace(
            entry.written,
            literal=literal_in(expression, line_of(first), first.start_point[1]),
            type_name="".join(words[2:equals]) or type_name,
        )
        return replace(entry, expression=expression, written=written)

    @cached_property
    def _gated(self) -> set[int]:
        """The ids of the members that have a `#[cfg]`."""
        return set()


def _is_public(node: Node) -> bool:
    return text_of(node.children[0]) == "pub"


def _attributes(node: Node) -> str:
    """Those before an item, without spaces and one to a line."""
    found = []
    before = node.prev_named_sibling
    while before and before.type in _BEFORE_AN_ITEM:
        if before.type == "attribute_item":
            found.append("".join(text_of(before).split()))
        before = before.prev_named_sibling
    return "\n".join(found)


def _wire_name(variant: str, own_attributes: str, enum_attributes: str) -> str | None:
    """What serde calls a variant, if its attributes say so in a plain way."""
    if renamed := _RENAME.search(own_attributes):
        return renamed[1]
    if re.search(r"serde\(.*\b(?:rename|skip|other|untagged)\b", own_attributes):
        return None
    style = _RENAME_ALL.search(enum_attributes)
    if not style:
        if re.search("rename_all|_repr|untagged", enum_attributes):
            return None
        return variant
    snake = re.sub(r"(?<!^)(?=[A-Z])", "_", variant).lower()
    return {
        "lowercase": variant.lower(),
        "UPPERCASE": variant.upper(),
        "PascalCase": variant,
        "camelCase": variant[0].lower() + variant[1:],
        "snake_case": snake,
        "SCREAMING_SNAKE_CASE": snake.upper(),
        "kebab-case": snake.replace("_", "-"),
        "SCREAMING-KEBAB-CASE": snake.upper().replace("_", "-"),
    }.get(style[1])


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


class Rust(TreeLanguage):
    """The plug-in."""

    reader, values = _Reader, RustValues

    def grammar(self, path: str) -> object:
        return tree_sitter_rust.language()
