"""Which releases a refresh takes up."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from enumcat.catalogue import releases
from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.names import did_you_mean
from enumcat.config import Library
from enumcat.extraction import Session
from enumcat.scrapers.locations import is_url
from enumcat.workspace import Workspace


class Plan(Struct, frozen=True):
    """One release to refresh, or the failure of a library's version list."""

    library: str
    release: str | None
    may_rest: bool = False
    """It is not fetched again if it is stored."""
    error: UpstreamError | None = None


def plan(
    workspace: Workspace, session: Session, targets: Sequence[str], *, everything: bool
) -> list[Plan]:
    """The releases that the targets name, each library's oldest first."""
    libraries = workspace.config.library
    if not libraries:
        state = "lists no library" if workspace.path.exists() else "is not in this folder or above"
        example = '[library.NAME] with source = "FOLDER-OR-URL"'
        raise InputError(f"{workspace.path} {state}; it needs a table {example}")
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
        for each in _plan_library(name, libraries[name], named, session, everything=everything)
    ]


def _plan_library(
    name: str, library: Library, named: set[str], session: Session, *, everything: bool
) -> Iterator[Plan]:
    """`named` holds an empty name if the whole library is asked for."""
    try:
        offered = _releases(library, session)
    except UpstreamError as error:
        yield Plan(name, None, error=error)
        return
    unsafe = [each for each in offered if not releases.is_safe(each)] + releases.twins(offered)
    known = releases.in_order(each for each in offered if each not in unsafe)
    for release in sorted(named - {"", *known}):
        raise InputError(f"{name} has no release {release}. It has {', '.join(known)}")
    newest = [release for release in known if not releases.is_moving(release)][-1:]
    for release in known:
        current = everything or release in (*named, *newest) or releases.is_moving(release)
        remote = any(map(is_url, library.templates(release)))
        if "" in named or release in named:
            yield Plan(name, release, may_rest=remote and not current)
    if "" in named and unsafe:
        cause = f"{library.releases} lists {unsafe[0][:80]!r}, which cannot be a file's name"
        yield Plan(name, None, error=UpstreamError(f"{cause}; that release is left out"))


def _releases(library: Library, session: Session) -> list[str]:
    if isinstance(library.releases, list):
        return library.releases
    from enumcat.scrapers.web.client import Access
    from enumcat.scrapers.web.versions import list_releases

    template = library.templates("")[0]
    home = template.replace("{release}", "x") if is_url(template) else library.releases
    headers = {} if session.offline else library.secret_headers()
    return list_releases(
        library.releases,
        template,
        session.client,
        Access(home, library.rate, headers, library.header_profile),
    )
