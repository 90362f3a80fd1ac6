"""All findings of a source, sorted by what they are good for."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding, Form, Macro, Note
from enumcat.catalogue.model import Notice
from enumcat.languages.c.conditionals import decide
from enumcat.languages.c.macros import Macros
from enumcat.languages.python.classes import Classes, only_members
from enumcat.resolve.combining import member_names
from enumcat.resolve.grouping import merge_sightings
from enumcat.resolve.sources import Listings

_EVIDENCE = (Form.EXAMPLE, Form.LISTING)


class Site:
    """The documented enums, each once, and everything else that bears on their values."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        found = list(findings)
        self.macros = Macros(item for item in found if isinstance(item, Macro))
        self.notes = [item for item in found if isinstance(item, Note)]
        self.notices = [item for item in found if isinstance(item, Notice)]

        sightings = _with_examples_judged([item for item in found if isinstance(item, Declaration)])
        code = [each for each in sightings if each.form in _EVIDENCE]
        documented = [each for each in sightings if each.form not in _EVIDENCE]
        self.listings = Listings(each for each in code if each.language != "python")

        merged = merge_sightings(replace(each, entries=decide(each.entries)) for each in documented)
        self.classes = Classes([each for each in merged if each.language == "python"])
        announced = list(self._enums_among(_with_summaries_judged(merged, documented)))
        self.enums = [enum for enum in announced if _has_content(enum)]
        self.unreadable = _unreadable(announced, self.enums)

    def _enums_among(self, declarations: list[Declaration]) -> Iterator[Declaration]:
        for declaration in declarations:
            if declaration.language != "python":
                yield declaration
            elif self.classes.is_enum(declaration):
                enum = only_members(declaration)
                # An enum without members is normal in Python, as the base of others.
                if member_names(enum) or not self._may_be_base(enum):
                    yield enum

    def _may_be_base(self, enum: Declaration) -> bool:
        return enum.form == Form.CODE or not enum.bases or self.classes.is_base(enum)


def _with_examples_judged(sightings: list[Declaration]) -> list[Declaration]:
    """On a site with no API reference, the code blocks are the reference."""
    with_reference = {each.site for each in sightings if each.form not in _EVIDENCE}
    return [
        replace(each, form=Form.CODE)
        if each.form == Form.EXAMPLE and each.site not in with_reference
        else each
        for each in sightings
    ]


def _with_summaries_judged(
    enums: list[Declaration], sightings: list[Declaration]
) -> list[Declaration]:
    """A generator hides initialisers for a whole site or not at all, so one proves the setting."""
    summaries = (each for each in sightings if each.form == Form.SUMMARY)
    shown = {each.site for each in summaries if any(entry.expression for entry in each.entries)}
    return [
        replace(enum, form=Form.TABLE)
        if enum.form == Form.SUMMARY and enum.site not in shown
        else enum
        for enum in enums
    ]


def _has_content(enum: Declaration) -> bool:
    """An enum needs members, unless its source shows that it truly has none."""
    return bool(member_names(enum)) or (enum.form == Form.CODE and not enum.entries)


def _unreadable(announced: list[Declaration], read: list[Declaration]) -> list[Declaration]:
    known = {name for enum in read for name in (names.last(enum.name), enum.typedef) if name}
    return [e for e in announced if not _has_content(e) and names.last(e.name) not in known]
