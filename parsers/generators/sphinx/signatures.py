"""Sphinx's signatures, which read the same in HTML and in text."""

import re

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Entry, gap
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import read_head, tokenize
from enumcat.languages.python.public import INHERITED_ATTRIBUTES

_ANONYMOUS = re.compile(r"\[anonymous\]|@\w+")
_ENUMERATOR = re.compile(r"(?:enumerator\s++)?(?:[\w\[\]@]++(?:::|\.))*+(\w++)\s*+(?:=\s*+(.*))?")
_ATTRIBUTE = re.compile(r"(?:\w++\s*+\.\s*+)*+(\w++)\s*+(?::[^=]*+)?(?:=\s*+(.+))?", re.DOTALL)
CLASS = re.compile(
    r"(?:(?:final|abstract) )?(?:class|exception|enum|flag)"
    r"\s++([\w.]++(?:(?<=\.)\s++[\w.]++)?)\s*+(\(.*)?"
)
# What `inspect` gives as an enum's signature, from Python 3.6 to 3.14.
_ENUM_SIGNATURE = re.compile(r"\((?:value(?:=[^,]*)?,names=|new_class_name,/,names)")
_SHORT_SIGNATURES = ("(value)", "(*values)")
_NATIVE_MEMBER = re.compile(r"<(\w+)\.\w+: .*>")


def c_enum(signature: str, source: Source, scope: str | None = None) -> Declaration | None:
    """The enum that a signature such as `enum class ns::Mode : int` declares, without members."""
    text = _ANONYMOUS.sub("", signature[max(signature.find("enum"), 0) :]).replace(".", "::")
    if _ANONYMOUS.search(signature):
        text = re.sub(r"::\s*(?=$|:)", "", text)
    head = read_head(list(tokenize(text))) if text.startswith("enum") else None
    if head is None:
        return None
    if _ANONYMOUS.search(signature) and head.name:
        head, scope = head._replace(name=None), scope or head.name
    return head.declaration(forms.LIST, source, scope)


def enumerator(signature: str, description: str | None, deprecated: str | None) -> Entry:
    """The member in `enumerator ns::NAME = 1`, or a gap if the signature cannot be read."""
    if found := _ENUMERATOR.fullmatch(signature):
        return Entry(found[1], found[2], description, deprecated)
    return gap(WarningCode.MISSING_MEMBERS, f"`{signature[:60]}` cannot be read as a member")


def attribute(signature: str) -> Entry | None:
    """The member in `NAME: int = 1`."""
    found = _ATTRIBUTE.fullmatch(signature)
    if not found:
        return None
    return Entry(found[1], found[2])


def looks_like_enum(name: str, parameters: str, docstring: str, entries: list[Entry]) -> bool:
    """Whether a class whose bases may not be shown has what only an enum has."""
    reprs = (_NATIVE_MEMBER.fullmatch(entry.expression or "") for entry in entries)
    own = name.rpartition(".")[2]
    if any(found and found[1] == own for found in reprs) or docstring == "An enumeration.":
        return True
    if re.search(r"(?:^| )Members:(?: |$)", docstring):  # pybind11
        return True
    parameters = parameters.replace(" ", "")
    # A plain class may take a `value` too, but then few of its attributes are constants.
    own_attributes = [entry for entry in entries if entry.name not in INHERITED_ATTRIBUTES]
    fields = sum(not entry.expression and entry.name.islower() for entry in own_attributes)
    mostly_constants = not fields or 2 * fields < len(own_attributes)
    return bool(_ENUM_SIGNATURE.match(parameters)) or (
        parameters in _SHORT_SIGNATURES and mostly_constants
    )
