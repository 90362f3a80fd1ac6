"""The plug-in for C and C++."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.model import Enum
from enumcat.languages.c import traces
from enumcat.languages.c.checking import checked
from enumcat.languages.c.conditionals import decide
from enumcat.languages.c.details import Dialect, c_details
from enumcat.languages.c.enums import resolve_c
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.source import read_c
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Resolver, Ruling

_DIALECTS: dict[str, Dialect] = {
    "c": "c",
    **dict.fromkeys(("cpp", "c++", "cxx", "cc", "hpp", "cuda"), "c++"),
}


class C:
    """C and C++ are one plug-in, since pages seldom say which of the two they show."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        return read_c(code.text, code.form, code.source, _DIALECTS.get(code.label), bare=code.bare)

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Resolver(findings)


class _Resolver(Resolver):
    def __init__(self, findings: Sequence[Finding]) -> None:
        self._macros = Macros(findings)
        self._cpp_sites: set[str] = set()

    def settled(self, sighting: Declaration, documented: Declaration | None = None) -> Declaration:
        shown = documented.entries if documented else ()
        return replace(sighting, entries=decide(sighting.entries, shown))

    def enums_among(self, merged: Sequence[Declaration]) -> Sequence[Declaration]:
        self._cpp_sites = {
            enum.site for enum in merged if enum.entries and c_details(enum).dialect == "c++"
        }
        return merged

    def checked(self, enum: Declaration, source: Declaration | None, ruling: Ruling) -> Declaration:
        if source:
            return checked(enum, source, self._macros)
        enum = traces.without_placeholder(enum, self._macros, vouched=ruling.vouched)
        if not ruling.vouched:
            enum = traces.without_counting_after_bits(enum)
        return traces.without_macros(enum, self._macros)

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return resolve_c(enums, rulings, self._macros)

    def described(self, record: Enum, enum: Declaration) -> Enum:
        details = c_details(enum)
        usual = "c++" if enum.site in self._cpp_sites else "c"
        return replace(record, language=details.dialect or usual, scoped=details.scoped)
