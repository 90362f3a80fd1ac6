"""A config file with its store of catalogues, and the ways in which a user names one of them."""

import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from enumcat.catalogue import limits, releases, store
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes, read_stream, write_atomically
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.catalogue.names import did_you_mean
from enumcat.catalogue.settings import Settings, listed
from enumcat.catalogue.urls import is_url, link_to, with_release
from enumcat.changes.policy import Policy
from enumcat.parsers.page import Page
from enumcat.parsers.registry import is_schema
from enumcat.project.config import FILE_NAME, Config, read_config
from enumcat.project.jobs import Job, Location, SourceCode, location_of
from enumcat.project.session import Session
from enumcat.scrapers.locations import common_folder, folder_of

_UNLISTED = "unlisted.txt"

_FORMAT_FIRST = re.compile(r'\s*+\{\s*+"format"\s*+:\s*+\d')  # As each catalogue is written.


class Workspace:
    """The file is the one named, or the nearest `enumcat.toml` upward. It is read on first use."""

    def __init__(
        self, config: str | os.PathLike[str] | None = None, *, may_be_new: bool = False
    ) -> None:
        upward = (folder / FILE_NAME for folder in (Path(), *Path.cwd().parents))
        self.path = Path(config) if config else next(filter(Path.exists, upward), Path(FILE_NAME))
        self._required = bool(config) and not may_be_new

    @cached_property
    def config(self) -> Config:
        """The settings. With no file anywhere, the defaults."""
        if self._required or self.path.exists():
            return read_config(self.path)
        return Config()

    @property
    def output(self) -> Path:
        """The folder of the stored catalogues."""
        return self.path.parent / self.config.output

    def file(self, library: str, release: str) -> Path:
        """Where a release is stored."""
        return self.output / library / f"{release}.json"

    def libraries(self) -> list[str]:
        """The libraries that have a stored release."""
        return sorted({path.parent.name for path in self.output.glob("*/[!.]*.json")})

    def releases(self, library: str) -> list[str]:
        """The stored releases of a library, oldest first."""
        return releases.in_order(path.stem for path in (self.output / library).glob("[!.]*.json"))

    def current_releases(self, library: str) -> list[str]:
        """The stored releases that are still listed, with their snapshots, oldest first."""
        stored = self.releases(library)
        names = self._listed_in_config(library)
        if names is None:
            names = set(stored) - set(self.unlisted(library))
            return [name for name in stored if (releases.snapshot_of(name) or name) in names]
        return [name for name in stored if name in names or releases.snapshot_of(name) in names]

    def unlisted(self, library: str) -> list[str]:
        """The stored releases that upstream's list did not name at the last refresh."""
        path = self.output / library / _UNLISTED
        if not path.exists():
            return []
        return decode(read_bytes(path, limits.CONFIG_BYTES, "a list of releases")).splitlines()

    def record_unlisted(self, library: str, names: Sequence[str]) -> None:
        """Note these in the store, so that `check` and `export` know without asking upstream."""
        path = self.output / library / _UNLISTED
        if names:
            write_atomically(path, "".join(f"{name}\n" for name in names))
        else:
            path.unlink(missing_ok=True)

    def strays(self, library: str) -> list[Notice]:
        """A warning for each stored release that the config does not list."""
        if self._listed_in_config(library) is None:
            return []
        current = self.current_releases(library)
        advice = "is not among `releases`, so it is never refreshed; list it or delete it"
        return [
            Notice(WarningCode.STRAY_RELEASE, None, f"{self.file(library, release)} {advice}")
            for release in self.releases(library)
            if release not in current and not releases.snapshot_of(release)
        ]

    def unstored(self, library: str) -> list[Notice]:
        """A warning if the newest release that the config lists is not in the store."""
        names = self._listed_in_config(library)
        if names is None or releases.newest(names) in self.releases(library):
            return []
        message = f"{library}@{releases.newest(names)} is not stored; run enumcat refresh"
        return [Notice(WarningCode.UNSTORED_RELEASE, None, message)]

    def series(self, library: str) -> dict[str, Catalogue]:
        """All stored catalogues of a library, oldest first."""
        return {name: store.load(self.file(library, name)) for name in self.known_releases(library)}

    def earlier_releases(self, catalogue: Catalogue) -> Iterator[Catalogue]:
        """The stored releases that came before a catalogue's, oldest first."""
        if catalogue.library in self.libraries() and catalogue.release:
            known = releases.in_order({*self.releases(catalogue.library), catalogue.release})
            for release in known[: known.index(catalogue.release)]:
                yield store.load(self.file(catalogue.library, release))

    def everything(self) -> dict[str, dict[str, Catalogue]]:
        """All stored catalogues. Raises `InputError` if there are none."""
        if not self.libraries():
            raise InputError(self._nothing_stored())
        return {library: self.series(library) for library in self.libraries()}

    def known_releases(self, library: str) -> list[str]:
        """As `releases`, but an unknown library is an error that lists those that exist."""
        known = self.libraries()
        if library in known:
            return self.releases(library)
        if library in self.config.library:
            raise InputError(f"{library} has not been fetched yet: {self._nothing_stored(library)}")
        unknown = f"{library} is neither a file nor a stored library"
        if not known:
            raise InputError(f"{unknown}: {self._nothing_stored(library)}")
        hint = did_you_mean(library, known) or "."
        raise InputError(f"{unknown}{hint} Stored: {', '.join(known)}")

    def stored(self, reference: str) -> Catalogue | None:
        """The catalogue that a file, `library@release` or `library` names; None for a location."""
        if "://" in reference:
            return None
        if reference == "-":
            piped = _is_json(sys.stdin.buffer.peek(64))  # type: ignore[union-attr]
            if not piped:
                return None
            data = read_stream(sys.stdin.buffer, "stdin", limits.CATALOGUE_BYTES, "a catalogue")
            return store.from_json(decode(data), "stdin")
        path = Path(reference)
        if os.path.isfile(path):  # noqa: PTH113 - `Path.is_file` raises on an overlong name
            if not _holds_catalogue(path):
                return None
            return store.load(path)
        library, _, release = reference.partition("@")
        is_path = os.path.lexists(path) or path.name != reference or (path.suffix and not release)
        if is_path and (path.name != reference or library not in self.libraries()):
            return None
        return self.release_of(library, release)

    def release_of(self, library: str, release: str | None) -> Catalogue:
        """A stored release of a library, or else its newest."""
        known = self.known_releases(library)
        if release and release not in known:
            raise InputError(
                f"{library} has no stored release {release}. Stored: {', '.join(known)}"
            )
        release = release or releases.newest(self.current_releases(library) or known)
        return store.load(self.file(library, release))

    def opened(
        self, reference: Catalogue | Location, *, constants: bool = False
    ) -> tuple[Catalogue, tuple[Notice, ...]]:
        """The catalogue of a reference and, if that is a location, the warnings of reading it."""
        if isinstance(reference, Catalogue):
            return reference, ()
        if stored := self.stored(os.fspath(reference)):
            is_name = reference == stored.library  # A catalogue's file needs no config.
            return stored, tuple(self.unstored(os.fspath(reference)) if is_name else ())
        job = Job(locations=[location_of(reference)], settings=Settings(constants=constants))
        with Session() as session:
            catalogue = session.run(job).catalogue
        return catalogue, catalogue.warnings

    def locations(self, library: str, release: str) -> list[str]:
        """Where a release's documentation is."""
        templates = self.config.library[library].templates(release)
        return [self._located(template, release) for template in templates]

    def job(self, library: str, release: str) -> Job:
        """How the config says that a release's catalogue is made. It has no secrets yet."""
        table = self.config.library[library]
        settings = table.settings(release)
        if settings.index:
            settings = replace(settings, index=with_release(settings.index, release))
        return Job(
            locations=self.locations(library, release),
            settings=settings,
            library=library,
            release=release,
            values_from=[
                SourceCode(with_release(template, release), self._located(template, release))
                for template in listed(settings.values_from)
            ],
            rate=table.rate,
        )

    def upstream(self, library: str, release: str) -> str | None:
        """The URL or folder that a release's pages are relative to, if there is one such."""
        if library not in self.config.library or releases.snapshot_of(release):
            return None
        if published := self.config.library[library].published:
            return folder_of(with_release(published, release))
        found = self.locations(library, release)
        kinds = {is_url(location) for location in found}
        packed = any(
            item.endswith((".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2", ".whl", ".jar"))
            for item in found
        )
        if len(kinds) == 1 and not packed:
            return common_folder(found, urls=kinds.pop())
        return None

    def link(self, catalogue: Catalogue, enum: Enum) -> str | None:
        """The address of an enum's page on the web, if it has one."""
        base = self.upstream(str(catalogue.library), str(catalogue.release))
        if not (base and is_url(base) and enum.source):
            return None
        return link_to(base, enum.source.page, enum.source.anchor)

    def policy(self, library: str | None) -> Policy:
        """The `watch` and `accept` of a library."""
        settings = self.config.library.get(library) if library else None
        if settings:
            return Policy(watch=settings.watch, accept=settings.accept)
        return Policy()

    def _listed_in_config(self, library: str) -> Collection[str] | None:
        """None if the config leaves the names to a URL or a glob, or lacks the library."""
        settings = self.config.library.get(library)
        if settings is None or isinstance(settings.releases, str):
            return None
        return settings.releases

    def _located(self, template: str, release: str) -> str:
        if is_url(template):
            return with_release(template, release)
        return str(self.path.parent / Path(with_release(template, release)).expanduser())

    def _nothing_stored(self, library: str = "") -> str:
        if not self.path.exists():
            return (
                f"there is no {FILE_NAME} here or above; run enumcat add, or name one with --config"
            )
        return f"nothing is stored in {self.output / library}; run enumcat refresh"


def _holds_catalogue(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(64)
            if _FORMAT_FIRST.match(decode(head)):
                return True
            if path.suffix.lower() != ".json" and not _is_json(head):
                return False
            return not is_schema(Page(path.name, head + file.read(limits.PAGE_BYTES)))
    except OSError:
        return True  # `load` will say what is wrong.


def _is_json(head: bytes) -> bool:
    return "".join(decode(head).split()).startswith('{"')
