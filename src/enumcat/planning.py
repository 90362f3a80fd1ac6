"""Which releases a refresh takes up."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from enumcat.catalogue import releases
from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import did_you_mean
from enumcat.config import Library
from enumcat.extraction import Session
from enumcat.scrapers.locations import is_url, without_secrets
from enumcat.scrapers.templates import PLACE, releases_on_disk
from enumcat.workspace import Workspace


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
        offered = offered_releases(workspace, library, session)
    except UpstreamError as error:
        yield Plan(name, None, error=error)
        return
    unsafe = [each for each in offered if not releases.is_safe(each)] + releases.twins(offered)
    known = releases.in_order(each for each in offered if each not in unsafe)
    for release in sorted(named - {"", *known}):
        raise InputError(f"{name} has no release {release}. It has {', '.join(known)}")
    numbered = [release for release in known if not releases.is_moving(release)]
    is_listed = isinstance(library.releases, str)
    wanted = set(named)
    if "" in named:
        wanted.update(library.newest_of(known), workspace.releases(name))
    warnings = (_no_numbers(library),) if is_listed and not numbered else ()
    for release in (each for each in known if each in wanted):
        current = everything or release in (*named, *numbered[-1:]) or releases.is_moving(release)
        remote = any(map(is_url, library.templates(release)))
        may_wait = is_listed and release not in named
        yield Plan(
            name, release, remote and not current, may_wait, offered[release], None, warnings
        )
        warnings = ()
    if "" in named and unsafe:
        cause = f"{library.releases} lists {unsafe[0][:80]!r}, which cannot be a file's name"
        yield Plan(name, None, error=UpstreamError(f"{cause}; that release is left out"))


def offered_releases(
    workspace: Workspace, library: Library, session: Session
) -> dict[str, str | None]:
    """What `releases` names, each with a location of its own if its list gives one."""
    if isinstance(library.releases, list):
        return dict.fromkeys(library.releases)
    template = library.templates("")[0]
    if not is_url(library.releases):
        found = releases_on_disk(library.releases, template, workspace.path.parent)
        if not found:
            raise InputError(f"releases {library.releases} finds nothing that fits {template}")
        return dict.fromkeys(found)
    from enumcat.scrapers.web.client import Access
    from enumcat.scrapers.web.versions import list_releases

    home = template.replace(PLACE, "x") if is_url(template) else library.releases
    headers = {} if session.offline else library.secret_headers()
    access = Access(home, library.rate, headers, library.header_profile)
    return dict(list_releases(library.releases, library.match, template, session.client, access))


def _no_numbers(library: Library) -> Notice:
    message = (
        f"{without_secrets(str(library.releases))} lists no numbered release, so a new one would "
        "go unseen. Read the Docs may serve one version's own sitemap there; give `releases` "
        "another page that names the versions, with `match` if it has no links to them"
    )
    return Notice("no-numbered-release", None, message)
