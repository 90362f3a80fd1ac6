"""The enums of OpenAPI and JSON Schema. Each is read where it stands, so no `$ref` is followed."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from msgspec.structs import replace

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import (
    Declaration,
    Entry,
    Finding,
    Origin,
    gap,
    one_per_name,
)
from enumcat.catalogue.names import Path
from enumcat.catalogue.prose import tidy
from enumcat.languages.outcome import Outcome, agree
from enumcat.languages.protocol import Code, Language, Resolver, Ruling
from enumcat.languages.schemas.documents import documents_in

_Node = dict[str, Any]

_MAPS_OF_NAMES = frozenset(
    {"properties", "definitions", "$defs", "schemas", "parameters", "headers"}
    | {"requestBodies", "responses", "patternProperties", "webhooks", "messages"}
)
_ADDS_NO_NAME = frozenset(
    {"items", "prefixItems", "allOf", "oneOf", "anyOf", "schema", "additionalProperties"}
    | {"components", "paths", "content", "requestBody"}
)
# Data, the parts of a server's address, and conditions that pick from an enum elsewhere.
_HOLDS_NO_ENUM = re.compile(
    r"examples?|default|const|enum|servers|not|if|then|else|x-(?!webhooks).*"
)
_VALUES = ("enum", "x-extensible-enum")
_NAMES = ("x-enum-varnames", "x-enumNames", "x-enum-names", "x-enumnames", "tsEnumNames")
_DESCRIPTIONS = ("x-enum-descriptions", "x-enumDescriptions", "enumDescriptions", "meta:enum")
_NODES_PER_CHARACTER = 10  # Only aliases of aliases make more.


class _Place(NamedTuple):
    path: Path
    pointer: str


class JsonSchema(Language):
    """A schema in JSON or YAML."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        file = code.path or code.source.page
        seen: Counter[str] = Counter()
        for node, place in _nodes(code.text, file):
            if entries := one_per_name(_entries(node)):
                own = _text(node.get("title")) or PurePosixPath(file).name.partition(".")[0]
                name = ".".join(place.path) or _identifier(own)
                seen[name] += 1  # Alternatives without titles have no names of their own.
                yield Declaration(
                    name if seen[name] == 1 else f"{name}_{seen[name]}",
                    entries,
                    code.form,
                    replace(code.source, anchor=place.pointer or None),
                    self.name,
                    description=_text(node.get("description")),
                    deprecated=_deprecation(node),
                    origin=Origin(f"{file}#{place.pointer}"),
                )

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Values()


def _nodes(text: str, file: str) -> Iterator[tuple[_Node, _Place]]:
    """Each object that may be a schema, in the order of the file."""
    pending = [(document, _Place((), "")) for document in reversed(documents_in(text, file))]
    for _ in range(_NODES_PER_CHARACTER * len(text) + 1):
        if not pending:
            return
        node, place = pending.pop()
        if isinstance(node, list):
            pending += reversed(list(_items(node, place)))
        elif isinstance(node, dict):
            place = _named(node, place)
            yield node, place
            pending += reversed(list(_children(node, place)))
    raise InputError(f"the aliases in {file} multiply without bound")


def _named(node: _Node, place: _Place) -> _Place:
    """An operation and a parameter carry their own names."""
    if operation := _text(node.get("operationId")):
        return place._replace(path=(_identifier(operation),))
    if "in" in node and (name := _text(node.get("name"))) and place.pointer[-1:].isdigit():
        return place._replace(path=(*place.path, name))
    return place


def _items(items: list[Any], place: _Place) -> Iterator[tuple[Any, _Place]]:
    are_alternatives = place.pointer.endswith(("/oneOf", "/anyOf"))
    for index, item in enumerate(items):
        path = place.path
        if are_alternatives and isinstance(item, dict) and (title := _text(item.get("title"))):
            path = (*path, _identifier(title))
        yield item, _Place(path, f"{place.pointer}/{index}")


def _children(node: _Node, place: _Place) -> Iterator[tuple[Any, _Place]]:
    for key, child in node.items():
        if not isinstance(child, dict | list) or _HOLDS_NO_ENUM.fullmatch(key):
            continue
        pointer = f"{place.pointer}/{_escaped(key)}"
        if key in _MAPS_OF_NAMES and isinstance(child, dict):
            for name, named in child.items():
                yield named, _Place((*place.path, name), f"{pointer}/{_escaped(name)}")
        elif key in _ADDS_NO_NAME or key in _MAPS_OF_NAMES or place.pointer.endswith("/content"):
            yield child, _Place(place.path, pointer)
        else:
            yield child, _Place((*place.path, _identifier(key)), pointer)


def _entries(node: _Node) -> Iterator[Entry]:
    values = next((node[key] for key in _VALUES if isinstance(node.get(key), list)), None)
    if values is None:
        yield from _constant_alternatives(node)
        return
    extension = node.get("x-ms-enum")
    listed = extension.get("values") if isinstance(extension, dict) else None
    by_value = {str(item.get("value")): item for item in _objects(listed)}
    names = [
        _text(by_value.get(str(value), {}).get("name")) or _beside(node, _NAMES, values, index)
        for index, value in enumerate(values)
    ]
    # Two values under one name would lose one of them.
    are_distinct = len(set(filter(None, names))) == len([*filter(None, names)])
    for index, value in enumerate(values):
        description = _text(by_value.get(str(value), {}).get("description"))
        description = description or _beside(node, _DESCRIPTIONS, values, index)
        if value is not None:
            yield _entry(value, names[index] if are_distinct else None, description)


def _constant_alternatives(node: _Node) -> Iterator[Entry]:
    """`oneOf` with a `const` in each alternative is how JSON Schema describes members."""
    alternatives = _objects(node.get("oneOf") or node.get("anyOf"))
    constants = [item for item in alternatives if item.get("const") is not None]
    if len(constants) > 1 or any("enum" in item for item in alternatives):
        for item in constants:
            title = _text(item.get("title"))
            name = title if title and title.isidentifier() else None
            entry = _entry(item["const"], name, _text(item.get("description")))
            yield replace(entry, deprecated=_deprecation(item))


def _entry(value: object, name: str | None, description: str | None) -> Entry:
    if isinstance(value, list | dict) or (isinstance(value, float) and not math.isfinite(value)):
        return gap(WarningCode.MISSING_MEMBERS, "a value is no number, string or boolean")
    expression = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    is_plain_text = isinstance(value, str) and value and value.isprintable()
    return Entry(name or (str(value) if is_plain_text else expression), expression, description)


def _beside(node: _Node, keys: Sequence[str], values: list[Any], index: int) -> str | None:
    """What an extension says of one value, in a list as long as the values or in a map."""
    for key in keys:
        told = node.get(key)
        if isinstance(told, dict):
            return _text(told.get(str(values[index])))
        if isinstance(told, list) and len(told) == len(values):
            return _text(told[index])
    return None


def _objects(items: object) -> list[_Node]:
    if not isinstance(items, list):
        return []
    return [item for item in items if isinstance(item, dict)]


def _text(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    return tidy(value.encode(errors="replace").decode())


def _deprecation(node: _Node) -> str | None:
    if node.get("deprecated") is not True:
        return None
    return "deprecated"


def _identifier(text: str) -> str:
    return re.sub(r"[^\w-]++", "_", text).strip("_") or "_"


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


class _Values(Resolver):
    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return [
            [_outcome(entry, ruling) for entry in enum.entries]
            for enum, ruling in zip(enums, rulings, strict=True)
        ]


def _outcome(entry: Entry, ruling: Ruling) -> Outcome:
    if entry.expression is None:
        return Outcome(doubt=entry.doubt)
    shown = (entry.expression, *entry.alternatives)
    outcome = agree(entry.name, [Outcome(json.loads(text), "stated") for text in shown])
    return ruling.over(entry.name, outcome)
