"""The settings that shape a catalogue. TOML, flags and keywords all fill this one record."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from enumcat.catalogue.model import Value

CrawlMode: TypeAlias = Literal["all", "indexes"]
"""Whether a crawl reads every page that can hold an enum, or only those that indexes name."""
OneOrMore: TypeAlias = Annotated[str, Meta(min_length=1)] | Annotated[list[str], Meta(min_length=1)]
Defines: TypeAlias = dict[Annotated[str, Meta(pattern=r"\A[A-Za-z_]\w*\Z")], bool | int | str]


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Each field is the key of the same name in `enumcat.toml`, as the user wrote it."""

    source: OneOrMore | None = None
    headers: dict[str, str] = field(default_factory=dict)
    include: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    select: str | None = None
    parser: str | None = None
    index: str | None = None
    crawl: CrawlMode = "all"
    constants: bool | list[str] = False
    drop: list[str] = field(default_factory=list)
    pin: dict[str, Value] = field(default_factory=dict)
    count: bool | list[str] = True
    assume: bool = False
    values_from: OneOrMore | None = None
    define: Defines = field(default_factory=dict)

    @property
    def is_by_indexes(self) -> bool:
        """Whether a crawl leaves out the pages on which no index names an enum."""
        return (self.crawl == "indexes" or bool(self.index)) and not self.constants

    def digest(self) -> str:
        """A short text that changes when the settings do, and is the same on every machine.

        Defaults are left out, so that a new key does not change the digest of older settings.
        """
        portable = replace(
            self, source=_portable(self.source), values_from=_portable(self.values_from)
        )
        # `str` gives a `Url` without its secrets.
        text = msgspec.json.encode(portable, enc_hook=str, order="deterministic")
        return sha256(text).hexdigest()[:16]


def listed(names: Iterable[str] | None) -> list[str]:
    """Names as a list. One string is one name, not a name for each of its letters."""
    if isinstance(names, str):
        return [names]
    return list(names or ())


def _portable(locations: OneOrMore | None) -> list[str] | None:
    """An absolute path differs between machines, so only its last part counts."""
    portable = []
    for location in listed(locations):
        path = PurePath(location)
        portable.append(path.name if path.is_absolute() else location)
    return portable or None
