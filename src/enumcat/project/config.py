"""`enumcat.toml`: its keys, and the checks that their values must pass."""

import math
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from enumcat.catalogue import limits, releases
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes
from enumcat.catalogue.model import Value
from enumcat.catalogue.names import did_you_mean, is_glob
from enumcat.catalogue.settings import Defines, OneOrMore, Settings, listed
from enumcat.catalogue.urls import (
    PLACE,
    Url,
    hide_secrets,
    is_url,
)
from enumcat.changes.model import FINDING_KINDS, SEVERITY_OF
from enumcat.changes.policy import Accept

FILE_NAME = "enumcat.toml"
DEFAULT_RELEASE = "latest"

_ACCEPTABLE = (*SEVERITY_OF, *FINDING_KINDS)
_VARIABLE = re.compile(r"\$\{(\w+)\}")


class Export(Struct, frozen=True):
    """One `[[library.NAME.export]]` table."""

    file: Annotated[str, Meta(min_length=1)]
    to: Literal["python", "c", "rust", "csv"] | None = None
    template: Annotated[str, Meta(min_length=1)] | None = None
    names: list[str] = field(default_factory=list)
    release: str | None = None
    strip_prefix: bool | str | list[str] = False


class Release(Struct, frozen=True):
    """What differs for one release. Its `drop`, `pin` and `define` add to the library's."""

    source: OneOrMore | None = None
    drop: list[str] = field(default_factory=list)
    pin: dict[str, Value] = field(default_factory=dict)
    count: bool | list[str] | None = None
    assume: bool | None = None
    values_from: OneOrMore | None = None
    define: Defines = field(default_factory=dict)


class Library(Settings, frozen=True, kw_only=True):
    """One `[library.NAME]` table: the settings of its catalogues, and how they are used."""

    releases: Annotated[list[str], Meta(min_length=1)] | str = field(
        default_factory=lambda: [DEFAULT_RELEASE]
    )
    match: str | None = None
    newest: Annotated[int, Meta(ge=1)] | None = None
    release: dict[str, Release] = field(default_factory=dict)
    rate: Annotated[float, Meta(gt=0)] | None = None
    published: Annotated[str, Meta(pattern=r"\Ahttps?://")] | None = None
    watch: list[str] | None = None
    accept: list[Accept] = field(default_factory=list)
    bindings: OneOrMore | None = None
    bindings_release: str | None = None
    export: list[Export] = field(default_factory=list)

    def settings(self, release: str) -> Settings:
        """The settings of one release."""
        own = self.release.get(release, Release())
        shared = {key: getattr(self, key) for key in Settings.__struct_fields__}
        replacing = {key: value for key, value in asdict(own).items() if value is not None}
        adding: dict[str, Any] = {
            "drop": self.drop + own.drop,
            "pin": self.pin | own.pin,
            "define": self.define | own.define,
        }
        return Settings(**(shared | replacing | adding))

    def templates(self, release: str) -> list[str]:
        """The locations of a release as written, with `{release}` still in them."""
        return listed(self.settings(release).source)

    def secret_headers(self) -> dict[str, str]:
        """The headers with their variables filled in. No message may quote the result."""
        return {name: _VARIABLE.sub(_variable, value) for name, value in self.headers.items()}


class Config(Struct, frozen=True):
    """The whole file."""

    output: str = "output"
    contact: Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f]+\Z")] | None = None
    library: dict[str, Library] = field(default_factory=dict)


def read_config(path: Path) -> Config:
    """Read and check a file. Raises `InputError` for the first fault."""
    return parse_config(decode(read_bytes(path, limits.CONFIG_BYTES, "a config")), path)


def parse_config(text: str, path: Path) -> Config:
    """The same for the text of a file."""
    try:
        raw = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    _hide_secrets(raw)
    fault = next(_unknown_keys(raw), None)
    if fault is None:
        config, fault = _converted(raw)
    if fault is not None:
        raise InputError(f"{path}: {fault}")
    return config


def _hide_secrets(raw: dict[str, Any]) -> None:
    for _, library in _tables(raw.get("library")):
        for table in (library, *(own for _, own in _tables(library.get("release")))):
            for key in table.keys() & {"source", "values_from", "releases"}:
                table[key] = _without_secrets(table[key])
        if isinstance(library.get("index"), str):  # It is a URL even if it is relative.
            library["index"] = Url(library["index"])


def _without_secrets(value: object) -> object:
    if isinstance(value, list):
        return list(map(_without_secrets, value))
    if isinstance(value, str):
        return hide_secrets(value)
    return value


def _converted(raw: dict[str, Any]) -> tuple[Config, str | None]:
    where = ""
    try:
        # One library at a time, since msgspec does not name a table's key in its messages.
        for name, table in _tables(raw.get("library")):
            where = f"in [library.{name}], "
            if fault := next(_faults(name, msgspec.convert(table, Library)), None):
                return Config(), where + fault
        where = ""
        for name in releases.twins(str(name) for name, _ in _tables(raw.get("library"))):
            return Config(), f"[library.{name}] differs from another library only in case"
        return msgspec.convert(raw, Config), None
    except msgspec.ValidationError as error:
        expected, _, key = str(error).partition(" - at `$.")
        subject = f"`{key} is wrong: " if key else ""
        return Config(), f"{where}{subject}{expected[0].lower()}{expected[1:]}{_hint(key)}"


def _hint(key: str) -> str:
    """For the mistakes that TOML invites."""
    if key.startswith("releases["):
        return '; put each name in quotes, as in ["1.0"]'
    if key.startswith("export`"):
        return "; write each as [[library.NAME.export]], with two brackets"
    return ""


def _unknown_keys(raw: dict[str, Any]) -> Iterator[str]:
    tables: list[tuple[str, dict[str, Any], type[Struct]]] = [("at the top level", raw, Config)]
    for name, library in _tables(raw.get("library")):
        tables.append((f"in [library.{name}]", library, Library))
        for release, table in _tables(library.get("release")):
            tables.append((f'in [library.{name}.release."{release}"]', table, Release))
            if any(key[:1].isdigit() for key in table):
                yield f'a release\'s name needs quotes, as in [library.{name}.release."1.0"]'
        for _, entry in _tables(library.get("export")):
            tables.append((f"in [[library.{name}.export]]", entry, Export))
        for _, entry in _tables(library.get("accept")):
            tables.append((f"in an `accept` of [library.{name}]", entry, Accept))
            if isinstance(kind := entry.get("change"), str) and kind not in _ACCEPTABLE:
                hint = did_you_mean(kind, _ACCEPTABLE)
                yield f"`accept` in [library.{name}] names no change `{kind}`{hint}"
    for where, table, record in tables:
        known = record.__struct_fields__
        for key in (key for key in table if key not in known):
            hint = did_you_mean(key, known) or f"; the keys are {', '.join(known)}"
            yield f"unknown key `{key}` {where}{hint}"


def _tables(value: object) -> list[tuple[object, dict[str, Any]]]:
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return []
    return [(key, table) for key, table in value.items() if isinstance(table, dict)]


def _faults(name: object, library: Library) -> Iterator[str]:
    names = library.releases if isinstance(library.releases, list) else []
    yield from _faults_of_names(str(name), names)
    yield from _faults_of_list(library)
    yield from _faults_of_source(library, names)
    for export in library.export:
        if bool(export.to) == bool(export.template):
            yield f"the export to {export.file} needs either `to` or `template`"
    for header, value in library.headers.items():
        if not _VARIABLE.search(value) or not re.fullmatch(r"[A-Za-z0-9_-]+", header):
            yield f'header {header} must come from the environment, as in "Bearer ${{TOKEN}}"'
    for pins in (library.pin, *(own.pin for own in library.release.values())):
        for member, pin in pins.items():
            if isinstance(pin, float) and not math.isfinite(pin):
                yield f'the pin of "{member}" is not a finite number'


def _faults_of_source(library: Library, names: list[str]) -> Iterator[str]:
    sharing = [name for name in names if not library.release.get(name, Release()).source]
    is_fixed = library.source and PLACE not in "".join(library.templates(""))
    if is_fixed and (len(sharing) > 1 or isinstance(library.releases, str)):
        yield "`source` has no {release}, so several releases would be read from the same pages"
    for release in library.release:
        if names and release not in names:
            yield f'release."{release}" is not among `releases`{did_you_mean(release, names)}'
    if not all(map(library.templates, names or [""])):
        yield "`source` is missing: the folder, file, archive or URL of the documentation"


def _faults_of_list(library: Library) -> Iterator[str]:
    where = library.releases if isinstance(library.releases, str) else ""
    if where and not is_url(where):
        if releases.is_safe(where):
            yield f'`releases` must be a URL, a glob or a list, such as ["{where}"]'
        elif not is_glob(where):
            yield "`releases` must be a URL, a glob over folders, or a list of names"
        elif any(map(is_url, library.templates("")[:1])):
            yield "`releases` is a glob, which finds only folders; give a URL or a list of names"
    if library.match is not None:
        if not is_url(where):
            yield "`match` needs a URL in `releases`"
        try:
            re.compile(library.match)
        except re.error as error:
            yield f"`match` is not a regular expression: {error}"


def _faults_of_names(library: str, names: list[str]) -> Iterator[str]:
    unsafe = [name for name in names if not releases.is_safe(name)]
    if not releases.is_safe_folder(library):
        unsafe.append(library)
    for unsafe_name in unsafe:
        yield f'"{unsafe_name}" cannot be a file\'s name; use letters, digits and . _ + -'
    for twin in releases.twins(names):
        yield f'"{twin}" differs from another release only in case, so they may share a file'


def _variable(reference: re.Match[str]) -> str:
    value = os.environ.get(reference[1], "").strip()
    if not value or not (value.isascii() and value.isprintable()):
        state = "holds a character that a header cannot" if value else "is not set"
        raise InputError(f"the environment variable {reference[1]}, which `headers` uses, {state}")
    return value
