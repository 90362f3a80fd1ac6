"""JSON and YAML as plain data.

PyYAML only parses here. Its loaders follow YAML 1.1, in which `NO` and `on` are booleans, and they
expand merge keys without bound.
"""

import json
import re
from typing import TYPE_CHECKING, Any

from enumcat.catalogue.errors import InputError

if TYPE_CHECKING:
    from yaml import ScalarEvent

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_DECIMAL = re.compile(r"[-+]?\d{1,100}")
_OTHER_RADIX = re.compile(r"0x[\da-fA-F]{1,100}|0o[0-7]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.\d++|\d++\.\d*+|\d++(?=[eE]))(?:[eE][-+]?\d{1,2})?")
_DEEPEST = 500


def documents_in(text: str, file: str) -> list[Any]:
    """The documents of a file. Raises `InputError`, with the line, if it does not parse."""
    if file.lower().endswith((".yaml", ".yml")) or not text.lstrip().startswith(("{", "[")):
        return _yaml_documents(text, file)
    try:
        return [json.loads(text, parse_constant=str)]
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}: this is not JSON ({error.msg})") from None
    except RecursionError:
        raise InputError(f"{file} is nested too deeply") from None


def _yaml_documents(text: str, file: str) -> list[Any]:
    """An alias is the very object that its anchor names, and never a copy."""
    import yaml

    anchors: dict[str | None, Any] = {}
    open_nodes: list[tuple[str | None, list[Any]]] = [(None, [])]
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event.anchor, []))
                if len(open_nodes) > _DEEPEST:
                    raise InputError(f"{file} is nested too deeply")
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                anchor, items = open_nodes.pop()
                node = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
                anchors[anchor] = node
                open_nodes[-1][1].append(node)
            elif isinstance(event, yaml.ScalarEvent):
                anchors[event.anchor] = _scalar(event)
                open_nodes[-1][1].append(anchors[event.anchor])
            elif isinstance(event, yaml.AliasEvent):
                open_nodes[-1][1].append(anchors.get(event.anchor))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{file}, line {line}: this is not YAML ({error.problem})") from None
    except yaml.YAMLError:
        raise InputError(f"{file} holds a character that YAML does not allow") from None
    return open_nodes[0][1]


def _mapping(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=True)
    mapping = {str(key): value for key, value in pairs if not isinstance(key, list | dict)}
    merged = mapping.pop("<<", [])
    for base in merged if isinstance(merged, list) else [merged]:
        if isinstance(base, dict):
            mapping = base | mapping
    return mapping


def _scalar(event: "ScalarEvent") -> bool | int | float | str | None:
    """By the core schema of YAML 1.2, which OpenAPI prescribes."""
    text: str = event.value
    is_plain = event.implicit[0] or (event.tag or "").endswith((":int", ":bool", ":float"))
    if not is_plain:
        return text
    if text.lower() in _WORDS and text in (text.lower(), text.upper(), text.title()):
        return _WORDS[text.lower()]
    if _DECIMAL.fullmatch(text):
        return int(text)
    if _OTHER_RADIX.fullmatch(text):
        return int(text, 0)
    if _FLOAT.fullmatch(text):
        return float(text)
    return text
