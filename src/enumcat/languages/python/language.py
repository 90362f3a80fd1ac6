"""The plug-in for Python."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.model import Enum
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Resolver, Ruling
from enumcat.languages.python.classes import Classes, only_members
from enumcat.languages.python.details import class_details
from enumcat.languages.python.enums import resolve_python
from enumcat.languages.python.source import read_classes


class Python:
    """Classes that derive from the standard library's `Enum`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        # A generator documents its Python enums itself. One in its prose is only an illustration.
        if code.form.documents:
            yield from read_classes(code.text, code.form, code.source)

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Resolver()


class _Resolver(Resolver):
    def __init__(self) -> None:
        self._classes = Classes(())

    def enums_among(self, merged: Sequence[Declaration]) -> Sequence[Declaration]:
        self._classes = Classes(merged)
        enums = (only_members(each) for each in merged if self._classes.is_enum(each))
        return [enum for enum in enums if enum.member_names or not self._may_be_base(enum)]

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return resolve_python(enums, rulings, [self._classes.lineage(enum) for enum in enums])

    def described(self, record: Enum, enum: Declaration) -> Enum:
        traits = self._classes.lineage(enum).traits
        return replace(
            record,
            bases=tuple(map(_unqualified, class_details(enum).bases)),
            flags="Flag" in traits if "Enum" in traits else None,
        )

    def _may_be_base(self, enum: Declaration) -> bool:
        """An enum without members is normal in Python, as the base of others."""
        return enum.form.is_code or not class_details(enum).bases or self._classes.is_base(enum)


def _unqualified(base: str) -> str:
    return base if "[" in base else base.rpartition(".")[2]
