"""The user's own Jinja2 template. It runs in the sandbox, and is given only plain data."""

import json
import re
import traceback
from collections.abc import Sequence
from pathlib import Path

from enumcat.catalogue import limits, names
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes
from enumcat.catalogue.model import Bytes, Catalogue, Value
from enumcat.catalogue.search import is_flags
from enumcat.reports.escaping import printable
from enumcat.reports.exports.shaping import Shaped, ShapedMember, TargetRules

DIALECT = TargetRules("the template", frozenset(), lambda value: not isinstance(value, Bytes))

_FILE_NAME = "<template>"  # What Jinja2 calls a template from a string.
_COMMENT_MARK = re.compile(r"""\*(?=/)|/(?=\*)|\?(?=[?>])|-(?=->)|"(?=")|'(?=')""")


def render(path: Path, catalogue: Catalogue, enums: Sequence[Shaped]) -> str:
    """What the template makes of the enums. Raises `InputError`, with the line, for its faults."""
    from jinja2 import StrictUndefined, TemplateSyntaxError
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(
        undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True, lstrip_blocks=True
    )
    source = decode(read_bytes(path, limits.CONFIG_BYTES, "a template"))
    try:
        return environment.from_string(source).render(
            library=_remark(catalogue.library),
            release=_remark(catalogue.release),
            enums=[_enum(enum) for enum in enums],
        )
    except TemplateSyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.message}") from None
    except MemoryError:
        raise InputError(f"{path} needs more memory than there is") from None
    except Exception as error:  # A template can fail in any way that Python can.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == _FILE_NAME]
        raise InputError(f"{path}{''.join(lines[-1:])}: {error}") from None


def _enum(shaped: Shaped) -> dict[str, object]:
    enum = shaped.enum
    return {
        "name": shaped.name,
        "full_name": _remark(names.title(enum.name, enum.scope)),
        "description": _remark(enum.description),
        "deprecated": bool(enum.deprecated),
        "flags": is_flags(enum),
        "members": list(map(_member, shaped.constants)),
        "omissions": list(map(_remark, shaped.omissions)),
    }


def _member(constant: ShapedMember) -> dict[str, object]:
    member = constant.member
    return {
        "name": constant.name,
        "value": constant.value,
        "literal": _literal(constant.value),
        "assumed": member.assumed,
        "description": _remark(member.description),
        "deprecated": bool(member.deprecated),
    }


def _literal(value: Value) -> str:
    """Only some languages join the two escapes that JSON has for a character such as an emoji."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\uffff]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _remark(text: str | None) -> str:
    """One line that can end no comment. Java would read a backslash and `u` even there."""
    return _COMMENT_MARK.sub(r"\g<0> ", printable(text or "").replace("\\", "/"))
