"""Which classes are enums, how their bases shape their values, and what their source adds."""

import builtins
import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Entry, gap
from enumcat.languages.python.details import (
    DECORATED,
    MAY_SET_VALUE,
    OWN_NEW,
    OWN_VALUE,
    UNSEEN_INIT,
    class_details,
)
from enumcat.languages.python.expression import same_expression

_STANDARD = {
    "Enum": {"Enum"},
    "ReprEnum": {"Enum"},
    "IntEnum": {"Enum", "int"},
    "StrEnum": {"Enum", "StrEnum", "str"},
    "Flag": {"Enum", "Flag"},
    "IntFlag": {"Enum", "Flag", "int"},
}
_HARMLESS = ("int", "str", "float", "bytes", "object", "Generic", "ABC", "Protocol")
_NAMED_LIKE_ENUM = re.compile(r"Enum$|^Flags?$|IntFlags?$|Choices$")
_WORDS_FOR_AN_ENUM = frozenset({"enum", "flag", "flags", "bitmap", "bitmask"})
_ENOUGH_TO_TELL = 8  # So many classes on one page would not all lack bases.
_INSTANCE = re.compile(r"[A-Z]\w*[a-z]\w*\(")
INHERITED_ATTRIBUTES = frozenset({"name", "value", "real", "imag", "numerator", "denominator"})
_NOT_A_MEMBER = re.compile(
    r"lambda\b|(?:\w+\.)*(?:nonmember|property|cached_property|staticmethod|classmethod|DynamicClassAttribute)\("
)


class Lineage(Struct):
    """What a class and all its ancestors say about it."""

    traits: set[str] = set()
    """Standard classes among the ancestors, and the hooks that any of them overrides."""
    unseen: str | None = None
    """An ancestor whose source the site does not show, and which may override anything."""
    pages: set[str] = set()
    """Those that show its ancestors."""
    attributes: set[str] = set()
    """What its ancestors hold. No enum with members can be an ancestor, so these are none."""
    foreign: bool = False
    """An ancestor is neither standard nor documented on the site."""

    @property
    def keeps_initialisers(self) -> bool:
        """Whether all that could turn an initialiser into another value is shown, and does not."""
        return self.unseen is None and self.traits.isdisjoint((MAY_SET_VALUE, UNSEEN_INIT))


class Classes:
    """All documented Python classes, so that a base can be followed to another page."""

    def __init__(self, classes: Sequence[Declaration]) -> None:
        self._by_name: dict[str, list[Declaration]] = {}
        for declaration in classes:
            self._by_name.setdefault(names.last(declaration.name), []).append(declaration)
        self._lineages: dict[int, Lineage] = {}
        self._bases: set[str] = set()
        self._by_page: dict[str, list[Declaration]] = {}
        for declaration in classes:
            self._bases.update(map(names.last, class_details(declaration).bases))
            self._by_page.setdefault(declaration.source.page, []).append(declaration)

    def is_base(self, declaration: Declaration) -> bool:
        """Whether some documented class derives from a class of this name."""
        return names.last(declaration.name) in self._bases

    def is_enum(self, declaration: Declaration) -> bool:
        """Whether the bases say so or, where they leave it open, the signature does."""
        lineage = self.lineage(declaration)
        details = class_details(declaration)
        open_question = lineage.foreign or not details.bases
        return "Enum" in lineage.traits or (details.looks_like_enum and open_question)

    def may_be_enum(self, declaration: Declaration) -> bool:
        """Whether its page calls it one or it holds only constants, and its bases leave it open."""
        details = class_details(declaration)
        is_open = not details.bases or self.lineage(declaration).foreign
        if not is_open or self.is_enum(declaration):
            return False
        if details.is_called_enum:
            return True
        own = [entry for entry in declaration.entries if not entry.name.startswith("_")]
        is_hinted = any(_WORDS_FOR_AN_ENUM.intersection(_words_of(base)) for base in details.bases)
        if is_hinted and any(entry.expression for entry in own):
            return True
        is_a_module = names.last(declaration.name).islower()
        if is_a_module or not all(map(_is_bare_constant, own)):
            return False
        if details.bases:
            return len(own) > 2
        return len(own) > 1 and not declaration.form.is_code and self._hides_bases(declaration)

    def _hides_bases(self, declaration: Declaration) -> bool:
        """Where other classes show their bases, one that shows none has none."""
        neighbours = self._by_page[declaration.source.page]
        if len(neighbours) < _ENOUGH_TO_TELL:
            return not self._bases
        return not any(class_details(neighbour).bases for neighbour in neighbours)

    def lineage(self, declaration: Declaration) -> Lineage:
        """Follow the bases as far as the site documents them."""
        pending, entered = self._parents(declaration), set()
        while pending:  # A chain of bases may be deeper than Python's stack.
            ancestor = pending[-1]
            if id(ancestor) in self._lineages:
                pending.pop()
            elif id(ancestor) in entered:
                self._lineages[id(ancestor)] = self._inherited(pending.pop())
            else:
                entered.add(id(ancestor))
                for parent in self._parents(ancestor):
                    if id(parent) not in entered:
                        pending.append(parent)
        return self._inherited(declaration)

    def _parents(self, child: Declaration) -> list[Declaration]:
        bases = class_details(child).bases
        return [parent for base in bases for parent in self._documented(base, child)]

    def _inherited(self, child: Declaration) -> Lineage:
        """A class's lineage, once those of its parents are known."""
        lineage = Lineage(traits=set(class_details(child).overrides))
        for base in class_details(child).bases:
            parents = self._documented(base, child)
            _add_base(lineage, names.split(base.partition("[")[0]), documented=bool(parents))
            for parent in parents:
                _add_parent(lineage, parent, self._lineages.get(id(parent), Lineage()))
        return lineage

    def _documented(self, base: str, child: Declaration) -> list[Declaration]:
        path = names.split(base.partition("[")[0])
        if not path or path[:-1] == ("enum",):
            return []
        namesakes = [other for other in self._by_name.get(path[-1], ()) if other.name != child.name]
        for wanted in (path, names.split(child.name)[:-1] + path):
            if exact := [other for other in namesakes if names.split(other.name) == wanted]:
                return _in_source(exact)
        # A class is often documented under the name that its package re-exports.
        package = names.split(child.name)[:1]
        if len(path) == 1 or path[:1] == package:
            return _in_source(namesakes)
        return []


def _words_of(base: str) -> tuple[str, ...]:
    return names.words(names.last(base.partition("[")[0]))


def _is_bare_constant(entry: Entry) -> bool:
    """`Size: int` is a field, `<Kind.A: 1>` the member of another class, `Kind = Kind` a class."""
    if entry.expression is None:
        return entry.name.isupper()
    is_a_class = entry.expression == entry.name and not entry.name.isupper()
    return entry.name[:1].isupper() and not (is_a_class or entry.expression.startswith("<"))


def _in_source(classes: list[Declaration]) -> list[Declaration]:
    """A class's source says more than its documentation."""
    return [declaration for declaration in classes if declaration.form.is_code] or classes


def _add_base(lineage: Lineage, path: names.Path, *, documented: bool) -> None:
    name = "".join(path[-1:])
    if name in _STANDARD and path[:-1] in ((), ("enum",)) and not documented:
        lineage.traits |= _STANDARD[name]
    elif not documented and name in _HARMLESS:
        lineage.traits.add(name)
    elif not documented and hasattr(builtins, name):
        lineage.traits.add(
            OWN_VALUE
        )  # `tuple` or `complex` makes something else of the initialiser.
    elif not documented:
        lineage.foreign = True
        lineage.unseen = lineage.unseen or ".".join(path)
        if _NAMED_LIKE_ENUM.search(name):
            lineage.traits |= {"Enum", "Flag"} if "Flag" in name else {"Enum"}


def _add_parent(lineage: Lineage, parent: Declaration, above: Lineage) -> None:
    lineage.traits |= above.traits
    lineage.traits.update(class_details(parent).overrides)
    lineage.pages |= {parent.source.page, *above.pages}
    lineage.attributes |= parent.member_names | above.attributes
    lineage.foreign |= above.foreign
    is_data_type = not any(map(_NAMED_LIKE_ENUM.search, class_details(parent).bases))
    if is_data_type and OWN_NEW in class_details(parent).overrides:
        lineage.traits.add(OWN_VALUE)
    if is_data_type and DECORATED in class_details(parent).overrides:
        lineage.traits.add(MAY_SET_VALUE)
    if not parent.form.is_code:
        lineage.unseen = lineage.unseen or parent.name
    lineage.unseen = lineage.unseen or above.unseen
    if not class_details(parent).bases and class_details(parent).looks_like_enum:
        lineage.traits.add("Enum")


def only_members(enum: Declaration) -> Declaration:
    """The enum, with the attributes that are no members neither listed nor counted."""
    valued = [entry.name for entry in enum.entries if entry.expression]
    # Among members in capitals, a name in lower case without a value is a property.
    is_in_capitals = sum(map(str.isupper, enum.member_names)) > 1
    if valued:
        is_in_capitals = not any(name.islower() for name in valued)
    # An enum may well have a member `real`, but then it shows no `denominator`.
    inherited = INHERITED_ATTRIBUTES if "denominator" in enum.member_names else ("name", "value")
    ignored = {
        name
        for entry in enum.entries
        if entry.name == "_ignore_"
        for name in re.findall(r"\w+", entry.expression or "")
    }

    def is_member(entry: Entry) -> bool:
        name = entry.name
        if (
            name in ignored
            or name.startswith("__")
            or (len(name) > 2 and name[0] == name[-1] == "_")
        ):
            return False
        if entry.expression:
            return not _NOT_A_MEMBER.match(entry.expression)
        return name not in inherited and not (is_in_capitals and name.islower())

    # Members' initialisers may still use the others.
    entries = tuple(
        entry if is_member(entry) else replace(entry, listed=False, counts=False)
        for entry in enum.entries
    )
    has_members = any(entry.listed or entry.counts for entry in entries)
    return replace(enum, entries=entries if has_members else ())


def without_inherited(enum: Declaration, lineage: Lineage) -> Declaration:
    """A generator may list what a class inherits beside its members."""
    if enum.form.is_code:
        return enum
    inherited = set(filter(str.islower, lineage.attributes))
    entries = tuple(entry for entry in enum.entries if entry.name not in inherited)
    return replace(enum, entries=entries)


def without_descriptors(enum: Declaration, lineage: Lineage) -> Declaration:
    """Among integers, an object is more likely a descriptor than a member. A warning names it."""
    if lineage.traits.isdisjoint(("int", "Flag")) or OWN_VALUE in lineage.traits:
        return enum
    objects: list[str] = []
    for entry in enum.entries:
        expression = entry.expression or ""
        if entry.listed and (_INSTANCE.match(expression) or expression in objects):
            objects.append(entry.name)
    if not objects or 2 * len(objects) >= len(enum.member_names):
        return enum
    entries = []
    for entry in enum.entries:
        entries.append(replace(entry, listed=entry.listed and entry.name not in objects))
    reason = f"what looks like a descriptor is left out ({', '.join(objects)})"
    entries.append(replace(gap(WarningCode.MISSING_MEMBERS, reason), counts=False))
    return replace(enum, entries=tuple(entries))


def with_source_details(enum: Declaration, source: Declaration) -> Declaration:
    """The class with the bases, hooks and constants that its source shows."""
    ours, theirs = class_details(enum), class_details(source)
    details = replace(theirs, looks_like_enum=ours.looks_like_enum, evaluated=ours.evaluated)
    return replace(enum, details=details)


def checked(enum: Declaration, source: Declaration) -> Declaration:
    """The source decides the values; the documentation decides which members are listed."""
    documented = {entry.name: entry for entry in enum.entries if entry.listed}
    written = only_members(source).entries
    entries = [_as_documented(entry, documented.get(entry.name)) for entry in written]
    in_source = source.member_names
    if others := [entry for name, entry in documented.items() if name not in in_source]:
        entries += [gap(WarningCode.MISSING_MEMBERS, "the source does not spell out some members")]
        entries += [replace(entry, implicit=True) for entry in others]
    enum = with_source_details(enum, source)
    if _was_run(written, documented):
        enum = replace(enum, details=replace(class_details(enum), evaluated=True))
    listed = replace(enum.source, listing=source.source.page)
    return replace(enum, entries=tuple(entries), form=forms.CODE, source=listed)


def _as_documented(entry: Entry, twin: Entry | None) -> Entry:
    if twin is None:
        return replace(entry, listed=False)
    if twin.doubt:
        twin = replace(twin, expression=None, alternatives=(), doubt=None)
    if entry.doubt and twin.expression:  # The page has picked one of the source's conditions.
        entry = replace(entry, expression=None, doubt=None, unproven=True)
    described = replace(entry, description=twin.description or entry.description)
    return replace(described.enriched(twin), implicit=bool(twin.expression))


def _was_run(written: tuple[Entry, ...], documented: dict[str, Entry]) -> bool:
    """A generator that only reads the source shows each initialiser as it is written."""
    for ours in written:
        theirs = documented.get(ours.name)
        if theirs is None or ours.doubt or theirs.doubt:
            continue
        if (
            ours.expression
            and theirs.expression
            and not same_expression(ours.expression, theirs.expression)
        ):
            return True
    return False
