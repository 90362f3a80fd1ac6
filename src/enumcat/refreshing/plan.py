"""Which releases a refresh takes up."""

import glob
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from enumcat.catalogue import releases
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import AbsentError, EnumcatError, InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import did_you_mean
from enumcat.catalogue.urls import is_url, with_release
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.scrapers.locations import same_origin

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Access

_MOST_PENDING = 10


class Planned(Struct, frozen=True, kw_only=True):
    """One release to refresh."""

    release: str
    may_skip: bool
    """It is not fetched again if it is stored, and its settings are the same."""
    may_wait: bool
    """A list names it, maybe before its documentation is there."""
    location: str | None
    """Where its list says that it lives, if not at the library's `source`."""


class Plan(Struct, frozen=True, kw_only=True):
    """What to do for one library."""

    library: str
    releases: Sequence[Planned] = ()
    """Oldest first."""
    unlisted: list[str] | None = None
    """The stored releases that upstream's list no longer names. None if no list was read."""
    error: UpstreamError | None = None
    """The list could not be read, or not all of it."""
    warnings: tuple[Notice, ...] = ()


def plan(
    workspace: Workspace, session: Session, targets: Sequence[str], *, everything: bool
) -> list[Plan]:
    """A plan for each library that the targets name or, with no targets, for all."""
    libraries = workspace.config.library
    if not libraries:
        state = "lists no library" if workspace.path.exists() else "is not in this folder or above"
        raise InputError(f"{workspace.path} {state}; start with enumcat add NAME FOLDER-OR-URL")
    asked: dict[str, set[str]] = {}
    for target in targets or libraries:
        name, _, release = target.partition("@")
        if name not in libraries:
            hint = did_you_mean(name, libraries) or "."
            raise InputError(
                f"{workspace.path} has no library {name}{hint} It has {', '.join(libraries)}"
            )
        asked.setdefault(name, set()).add(release)
    return [
        _Planner(workspace, name, session).plan(named - {""}, "" in named, everything=everything)
        for name, named in asked.items()
    ]


def releases_on_disk(pattern: str, template: str, folder: Path) -> list[str]:
    """The releases of the paths that a glob finds. Both it and the template start at `folder`."""
    template, pattern = (Path(text).expanduser().as_posix() for text in (template, pattern))
    paths = [Path(found) for found in glob.glob(pattern, root_dir=folder)]  # noqa: PTH207 - may be absolute
    # A README beside the folders is no release.
    paths = [path for path in paths if (folder / path).is_dir()] or paths
    return [name for path in paths if (name := releases.release_in(path.as_posix(), template))]


class _Planner:
    def __init__(self, workspace: Workspace, name: str, session: Session) -> None:
        self._workspace = workspace
        self._name = name
        self._library = workspace.config.library[name]
        self._session = session
        self._stored = [
            release for release in workspace.releases(name) if not releases.snapshot_of(release)
        ]
        self._listed: dict[str, str | None] = {}
        """What `releases` names, each with a location of its own if its list gives one."""

    def plan(self, named: set[str], whole_library: bool, *, everything: bool) -> Plan:
        try:
            self._listed = self._read_list()
        except UpstreamError as error:
            return Plan(library=self._name, error=error)
        unsafe = [*filterfalse(releases.is_safe, self._listed), *releases.twins(self._listed)]
        known = releases.in_order(self._listed.keys() - unsafe)
        if unknown := sorted(named - set(known)):
            raise InputError(f"{self._name} has no release {unknown[0]}. It has {', '.join(known)}")
        wanted = named | self._followed(known) if whole_library else named
        always_fetched = set(known) if everything else named | self._always_fetched(known)
        has_list = isinstance(self._library.releases, str)
        planned = [
            Planned(
                release=release,
                may_skip=release not in always_fetched and self._is_remote(release),
                may_wait=has_list and release not in named,
                location=self._location(release),
            )
            for release in releases.in_order(wanted.intersection(known))
        ]
        if not has_list:
            return Plan(library=self._name, releases=planned)
        return Plan(
            library=self._name,
            releases=planned,
            unlisted=[release for release in self._stored if release not in known],
            error=self._unsafe_name_error(unsafe[0]) if unsafe and whole_library else None,
            warnings=tuple(self._doubts(known)),
        )

    def _followed(self, known: list[str]) -> set[str]:
        """The releases that a refresh of the whole library takes up."""
        if self._library.newest is None:
            return set(known)
        newest_patches = {releases.series_of(name): name for name in releases.finals(known)}
        patches = {newest_patches.get(releases.series_of(name), name) for name in self._stored}
        newest = self._newest(known, self._library.newest)
        return {*newest, *self._stored, *patches, *self._in_use()}

    def _newest(self, known: list[str], places: int) -> list[str]:
        """The releases that `newest` leaves. One that is not there yet takes up no place."""
        ranked = releases.finals(known) or known
        later = known[known.index(ranked[-1]) + 1 :] if ranked else []
        left_out = [
            release
            for release in later
            if release not in releases.ALIASES and release not in self._stored
        ]
        if left_out:
            self._session.observer.tell(
                f"{self._name}: `newest` takes only final releases, and leaves out "
                + ", ".join(left_out[-3:])
            )
        chosen = []
        for release in reversed(ranked[-places - _MOST_PENDING :]):
            chosen.append(release)
            if release in self._stored or self._is_there(
                self._location(release) or self._usual_location(release)
            ):
                places -= 1
            if not places:
                break
        return chosen

    def _always_fetched(self, known: list[str]) -> set[str]:
        """The releases that are fetched every time."""
        numbered = [name for name in known if releases.is_numbered(name)]
        moving = [name for name in known if releases.is_moving(name)]
        return {*numbered[-1:], *releases.finals(known)[-1:], *moving, *self._in_use()}

    def _in_use(self) -> set[str]:
        """The releases that the user's own code goes by."""
        exported = (export.release for export in self._library.export)
        return set(filter(None, (*exported, self._library.bindings_release)))

    def _is_remote(self, release: str) -> bool:
        return any(map(is_url, self._library.templates(release)))

    def _usual_location(self, release: str) -> str:
        return self._workspace.locations(self._name, release)[0]

    def _location(self, release: str) -> str | None:
        """Where the list says that a release lives. A mirror's list names the original's host."""
        listed, usual = self._listed[release], self._usual_location(release)
        if listed is None or same_origin(listed, usual) or not self._is_there(usual):
            return listed
        return None

    def _is_there(self, location: str) -> bool:
        if not is_url(location):
            return lexists(location)
        from enumcat.scrapers.web.source import fetch

        try:
            fetch(location, self._session.client, self._access()).body.close()
        except EnumcatError as error:
            return not isinstance(error, AbsentError)  # The crawl will say what else is wrong.
        return True

    def _access(self) -> "Access":
        """The headers belong to the host of `source`, or for a local one to that of the list."""
        from enumcat.scrapers.web.client import Access

        library = self._library
        template = next(iter(library.templates("")), "")
        home = with_release(template, "x")
        if not is_url(template) and isinstance(library.releases, str):
            home = library.releases
        headers = {} if self._session.offline else library.secret_headers()
        return Access(home, library.rate, headers, library.headers)

    def _read_list(self) -> dict[str, str | None]:
        where = self._library.releases
        if isinstance(where, list):
            return dict.fromkeys(where)
        template = self._library.templates("")[0]
        if not is_url(where):
            found = releases_on_disk(where, template, self._workspace.path.parent)
            if not found:
                raise InputError(f"releases {where} finds nothing that fits {template}")
            return dict.fromkeys(found)
        from enumcat.scrapers.web.versions import list_releases

        client, match = self._session.client, self._library.match
        return dict(list_releases(where, match, template, client, self._access()))

    def _unsafe_name_error(self, name: str) -> UpstreamError:
        cause = f"{self._library.releases} lists {name[:80]!r}, which cannot be a file's name"
        return UpstreamError(f"{cause}; that release is left out")

    def _doubts(self, known: list[str]) -> Iterator[Notice]:
        where = self._library.releases
        if not any(map(releases.is_numbered, known)):
            message = (
                f"{where} lists no numbered release, so a new one would go unseen. Read the Docs "
                "may serve one version's own sitemap there; give `releases` another page that "
                "names the versions, with `match` if it has no links to them"
            )
            yield Notice(WarningCode.NO_NUMBERED_RELEASE, None, message)
        for release in self._library.release:
            if release not in known:
                hint = did_you_mean(release, known)
                message = f'release."{release}" is not among those of {where}{hint}'
                yield Notice(WarningCode.UNMATCHED_RULE, None, message)
