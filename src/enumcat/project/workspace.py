"""A config file with its store of catalogues, and the ways in which a user names one of them."""

import os
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from enumcat.catalogue import limits, releases, store
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_stream
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.catalogue.names import did_you_mean
from enumcat.catalogue.urls import (
    with_release,
)
from enumcat.changes.policy import Policy
from enumcat.project.config import FILE_NAME, Config, read_config
from enumcat.project.jobs import Job, Location, SourceCode, location_of
from enumcat.project.session import Session
from enumcat.scrapers.intake import Selection
from enumcat.scrapers.locations import common_folder, is_url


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
        return read_config(self.path) if self._required or self.path.exists() else Config()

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
        """The stored releases that the config still lists, oldest first."""
        settings = self.config.library.get(library)
        if settings is None or isinstance(settings.releases, str):
            return self.releases(library)
        return [release for release in self.releases(library) if release in settings.releases]

    def strays(self, library: str) -> list[Notice]:
        """A warning for each stored release that the config does not list."""
        current = self.current_releases(library)
        advice = "is not among `releases`, so it is never refreshed; list it or delete it"
        return [
            Notice("stray-release", None, f"{self.file(library, release)} {advice}")
            for release in self.releases(library)
            if release not in current
        ]

    def unstored(self, library: str) -> list[Notice]:
        """A warning if the newest release that the config lists is not in the store."""
        settings = self.config.library.get(library)
        if settings is None or isinstance(settings.releases, str):
            return []
        newest = releases.in_order(settings.releases)[-1]
        if newest in self.releases(library):
            return []
        message = f"{library}@{newest} is not stored; run enumcat refresh"
        return [Notice("unstored-release", None, message)]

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
        if not known or library in self.config.library:
            raise InputError(
                f"{library} is no file or stored library: {self._nothing_stored(library)}"
            )
        hint = did_you_mean(library, known) or "."
        raise InputError(f"{library} is no file or stored library{hint} Stored: {', '.join(known)}")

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
            return store.load(path) if _holds_catalogue(path) else None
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
        return store.load(
            self.file(library, release or (self.current_releases(library) or known)[-1])
        )

    def opened(self, reference: Catalogue | Location) -> tuple[Catalogue, tuple[Notice, ...]]:
        """The catalogue of a reference and, if that is a location, the warnings of reading it."""
        if isinstance(reference, Catalogue):
            return reference, ()
        if stored := self.stored(os.fspath(reference)):
            is_name = reference == stored.library  # A catalogue's file needs no config.
            return stored, tuple(self.unstored(os.fspath(reference)) if is_name else ())
        with Session() as session:
            catalogue = session.run(Job([location_of(reference)])).catalogue
        return catalogue, catalogue.warnings

    def locations(self, library: str, release: str) -> list[str]:
        """Where a release's documentation is."""
        templates = self.config.library[library].templates(release)
        return [self._located(template, release) for template in templates]

    def job(self, library: str, release: str) -> Job:
        """How the config says that a release's catalogue is made. It has no headers yet."""
        settings = self.config.library[library]
        index = settings.index and with_release(settings.index, release)
        return Job(
            self.locations(library, release),
            library,
            release,
            settings.rules(release),
            Selection(settings.include, settings.exclude, index, settings.crawl),
            settings.parser,
            settings.select,
            settings.rate,
            header_profile=settings.header_profile,
            values_from=[
                SourceCode(with_release(template, release), self._located(template, release))
                for template in settings.source_code(release)
            ],
        )

    def upstream(self, library: str, release: str) -> str | None:
        """The URL or folder that a release's pages are relative to, if there is one such."""
        found = self.locations(library, release) if library in self.config.library else []
        kinds = {is_url(location) for location in found}
        packed = any(
            each.endswith((".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2")) for each in found
        )
        return common_folder(found, urls=kinds.pop()) if len(kinds) == 1 and not packed else None

    def policy(self, library: str | None) -> Policy:
        """The `watch` and `accept` of a library."""
        settings = self.config.library.get(library) if library else None
        return Policy(watch=settings.watch, accept=settings.accept) if settings else Policy()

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
            return path.suffix.lower() == ".json" or _is_json(file.read(64))
    except OSError:
        return True  # `load` will say what is wrong.


def _is_json(head: bytes) -> bool:
    return "".join(decode(head).split()).startswith('{"')
