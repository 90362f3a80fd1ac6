"""Which releases a refresh takes up."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from os.path import lexists
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from enumcat.catalogue import releases
from enumcat.catalogue.errors import AbsentError, EnumcatError, InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import did_you_mean
from enumcat.catalogue.urls import (
    with_release,
)
from enumcat.project.config import Library
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.scrapers.locations import is_url, same_origin
from enumcat.scrapers.templates import releases_on_disk

if TYPE_CHECKING:
    from enumcat.scrapers.web.client import Access

_Offered: TypeAlias = dict[str, str | None]
"""What `releases` names, each with a location of its own if its list gives one."""
_MOST_PENDING = 10


class Plan(Struct, frozen=True):
    """One release to refresh, or the failure of a library's version list."""

    library: str
    release: str | None
    may_rest: bool = False
    """It is not fetched again if it is stored."""
    may_wait: bool = False
    """A list names it, maybe before its documentation is there."""
    location: str | None = None
    """Where its list says that it lives, if not at the library's `source`."""
    error: UpstreamError | None = None
    warnings: tuple[Notice, ...] = ()


def plan(
    workspace: Workspace, session: Session, targets: Sequence[str], *, everything: bool
) -> list[Plan]:
    """The releases that the targets name, each library's oldest first."""
    libraries = workspace.config.library
    if not libraries:
        state = "lists no library" if workspace.path.exists() else "is not in this folder or above"
        raise InputError(f"{workspace.path} {state}; start with enumcat add NAME FOLDER-OR-URL")
    asked: dict[str, set[str]] = {} if targets else {name: {""} for name in libraries}
    for target in targets:
        name, _, release = target.partition("@")
        if name not in libraries:
            hint = did_you_mean(name, libraries) or "."
            raise InputError(
                f"{workspace.path} has no library {name}{hint} It has {', '.join(libraries)}"
            )
        asked.setdefault(name, set()).add(release)
    return [
        each
        for name, named in asked.items()
        for each in _plan_library(workspace, name, named, session, everything=everything)
    ]


def _plan_library(
    workspace: Workspace, name: str, named: set[str], session: Session, *, everything: bool
) -> Iterator[Plan]:
    """`named` holds an empty name if the whole library is asked for."""
    library = workspace.config.library[name]
    try:
        offered = _offered(workspace, library, session)
    except UpstreamError as error:
        yield Plan(name, None, error=error)
        return
    unsafe = [each for each in offered if not releases.is_safe(each)] + releases.twins(offered)
    known = releases.in_order(each for each in offered if each not in unsafe)
    for release in sorted(named - {"", *known}):
        raise InputError(f"{name} has no release {release}. It has {', '.join(known)}")
    numbered = [release for release in known if not releases.is_moving(release)]
    is_listed = isinstance(library.releases, str)
    # Finding out may take a request.
    located = cache(partial(_location, workspace, name, offered=offered, session=session))
    wanted = set(named)
    if "" in named:
        wanted.update(_newest(workspace, name, known, located, session), workspace.releases(name))
    awake = {*named, *numbered[-1:], *releases.finals(known)[-1:]}
    warnings = tuple(_doubts(library, known)) if is_listed else ()
    for release in (each for each in known if each in wanted):
        current = everything or release in awake or releases.is_moving(release)
        remote = any(map(is_url, library.templates(release)))
        may_wait = is_listed and release not in named
        location = located(release)
        yield Plan(name, release, remote and not current, may_wait, location, None, warnings)
        warnings = ()
    if "" in named and unsafe:
        cause = f"{library.releases} lists {unsafe[0][:80]!r}, which cannot be a file's name"
        yield Plan(name, None, error=UpstreamError(f"{cause}; that release is left out"))


def _newest(
    workspace: Workspace,
    name: str,
    known: list[str],
    located: Callable[[str], str | None],
    session: Session,
) -> list[str]:
    """The releases that `newest` leaves. One that is not there yet uses up no place."""
    room = workspace.config.library[name].newest
    if room is None:
        return known
    ranked, stored = releases.finals(known) or known, workspace.releases(name)
    later = known[known.index(ranked[-1]) + 1 :] if ranked else []
    if passed := [each for each in later if not releases.is_moving(each) and each not in stored]:
        some = ", ".join(passed[-3:])
        session.observer.tell(f"{name}: `newest` takes only final releases, and leaves out {some}")
    chosen: list[str] = []
    for release in reversed(ranked[-room - _MOST_PENDING :]):
        if room:
            chosen.append(release)
            location = located(release) or workspace.locations(name, release)[0]
            if release in stored or _is_there(location, workspace.config.library[name], session):
                room -= 1
    return chosen


def _location(
    workspace: Workspace, name: str, release: str, offered: _Offered, session: Session
) -> str | None:
    """Where the list says that a release lives. A mirror's list names the original's host."""
    listed = offered[release]
    usual = workspace.locations(name, release)[0]
    if listed is None or same_origin(listed, usual):
        return listed
    return None if _is_there(usual, workspace.config.library[name], session) else listed


def _is_there(location: str, library: Library, session: Session) -> bool:
    if not is_url(location):
        return lexists(location)
    from enumcat.scrapers.web.source import fetch

    try:
        fetch(location, session.client, _access(library, session)).body.close()
    except EnumcatError as error:
        return not isinstance(error, AbsentError)  # The crawl will say what else is wrong.
    return True


def _access(library: Library, session: Session) -> "Access":
    """The headers belong to the host of `source`, or for a local one to that of the list."""
    from enumcat.scrapers.web.client import Access

    template = next(iter(library.templates("")), "")
    home = with_release(template, "x") if is_url(template) else _list_url(library)
    headers = {} if session.offline else library.secret_headers()
    return Access(home, library.rate, headers, library.header_profile)


def _list_url(library: Library) -> str:
    return library.releases if isinstance(library.releases, str) else ""


def _offered(workspace: Workspace, library: Library, session: Session) -> _Offered:
    if isinstance(library.releases, list):
        return dict.fromkeys(library.releases)
    template = library.templates("")[0]
    if not is_url(library.releases):
        found = releases_on_disk(library.releases, template, workspace.path.parent)
        if not found:
            raise InputError(f"releases {library.releases} finds nothing that fits {template}")
        return dict.fromkeys(found)
    from enumcat.scrapers.web.versions import list_releases

    access = _access(library, session)
    return dict(list_releases(library.releases, library.match, template, session.client, access))


def _doubts(library: Library, known: list[str]) -> Iterator[Notice]:
    where = library.releases
    if all(map(releases.is_moving, known)):
        message = (
            f"{where} lists no numbered release, so a new one would go unseen. Read the Docs may "
            "serve one version's own sitemap there; give `releases` another page that names the "
            "versions, with `match` if it has no links to them"
        )
        yield Notice("no-numbered-release", None, message)
    for release in (each for each in library.release if each not in known):
        message = f'release."{release}" is not among those of {where}{did_you_mean(release, known)}'
        yield Notice("unmatched-rule", None, message)
