"""Working out a library's table in `enumcat.toml` from one location of its documentation."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from enumcat.bindings.files import find_files
from enumcat.catalogue import limits, releases
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes, write_atomically
from enumcat.catalogue.names import plural
from enumcat.catalogue.releases import as_template
from enumcat.catalogue.settings import CrawlMode
from enumcat.catalogue.urls import (
    PLACE,
    is_url,
    with_secrets,
)
from enumcat.project.config import DEFAULT_RELEASE, parse_config
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.refreshing.plan import releases_on_disk

NEWEST = 2
_NO_RELEASE = (
    f"found no release in the location, so it is followed as `{DEFAULT_RELEASE}`. If each release "
    "has its own, a new one will go unseen until `source` has {release} and `releases` lists them"
)
_NO_LIST = (
    "found no list of releases, so a new one will go unseen; give `releases` the URL of a page "
    "that names them"
)
_SMALLEST_GROUP = 3


class Proposal(Struct):
    """A library's table, and how it came about."""

    name: str
    keys: dict[str, str | int | list[str]] = {}
    release: str = DEFAULT_RELEASE
    """That of the location that was given."""
    remarks: list[str] = []
    """What was found and what was guessed, for the user."""

    @property
    def targets(self) -> list[str]:
        """What to refresh first. The given release is stored too, so its patches are followed."""
        if releases.is_numbered(self.release):
            return [self.name, f"{self.name}@{self.release}"]
        return [self.name]

    @property
    def table(self) -> str:
        """The table as TOML."""
        name = self.name if re.fullmatch(r"[A-Za-z0-9_-]+", self.name) else _spelled(self.name)
        lines = [f"{key} = {_spelled(value)}\n" for key, value in self.keys.items()]
        return f"[library.{name}]\n{''.join(lines)}"


class Wishes(Struct, frozen=True, kw_only=True):
    """The keys that the user gives as flags. Paths start at the current folder."""

    crawl: CrawlMode = "all"
    parser: str | None = None
    values_from: Sequence[str] = ()
    bindings: Sequence[str] = ()


def propose(
    workspace: Workspace, name: str, location: str, wishes: Wishes, session: Session
) -> Proposal:
    """Look around a location. Raises if the name is taken, or if the location cannot be had."""
    _check_name_is_free(workspace, name)
    if not releases.is_safe_folder(name):
        raise InputError(f'"{name}" cannot be a folder\'s name; use letters, digits and . _ + -')
    if any(map(_has_secret, (location, *wishes.values_from))):
        raise InputError(
            "the URL has a password or a query that may be secret, which does not belong in "
            "enumcat.toml; leave it off, and give a secret through `headers`"
        )
    if not workspace.path.parent.is_dir():
        raise InputError(f"there is no folder {workspace.path.parent} to hold the config")
    proposal = Proposal(name)
    if is_url(location):
        _survey_site(proposal, location, session)
    else:
        _survey_folder(proposal, location, workspace.path.parent)
    if other := _other_version(str(proposal.keys["source"])):
        proposal.remarks.append(
            f"`source` still holds {other}, so a release that changes it will go unseen"
        )
    _add_wishes(proposal, wishes, workspace.path.parent)
    return proposal


def adopt(workspace: Workspace, proposal: Proposal) -> None:
    """Have the workspace go by its config with the table appended. Nothing is written."""
    workspace.config = parse_config(decode(_with_table(workspace.path, proposal)), workspace.path)


def propose_constants(workspace: Workspace, proposal: Proposal, session: Session) -> None:
    """Turn `constants` on if the given release has a group of them."""
    job = workspace.job(proposal.name, proposal.release)
    if job.settings.is_by_indexes:
        return  # The user has asked for few requests, and constants need every page.
    job = replace(job, settings=replace(job.settings, constants=True), force=True)
    groups = [enum for enum in session.run(job).catalogue.enums if enum.kind == "constants"]
    valued = [sum(member.value is not None for member in group.members) for group in groups]
    if count := sum(size >= _SMALLEST_GROUP for size in valued):
        proposal.keys["constants"] = True
        proposal.remarks.append(f"found {plural(count, 'group')} of constants")
        adopt(workspace, proposal)


def write_table(workspace: Workspace, proposal: Proposal) -> None:
    """Append the table to the config as it is now, since it may have been edited meanwhile."""
    _check_name_is_free(Workspace(workspace.path, may_be_new=True), proposal.name)
    write_atomically(workspace.path, _with_table(workspace.path, proposal))


def _has_secret(location: str) -> bool:
    whole = with_secrets(location).partition("#")[0].removesuffix("?")
    return is_url(location) and whole != location


def _add_wishes(proposal: Proposal, wishes: Wishes, home: Path) -> None:
    if wishes.crawl != "all":
        proposal.keys["crawl"] = wishes.crawl
    if wishes.parser:
        proposal.keys["parser"] = wishes.parser
    values_from = []
    for location in wishes.values_from:
        location = _from_config(location, home)
        template, release = as_template(location)
        # One release's headers must not give the values of another.
        values_from.append(template if release == proposal.release else location)
    has_releases = PLACE in str(proposal.keys["source"])
    if has_releases and any(PLACE not in location for location in values_from):
        proposal.remarks.append("`values_from` has no {release}, so every release shares it")
    if wishes.bindings:
        find_files(wishes.bindings)  # A misspelt path is refused now.
    bindings = [_from_config(path, home) for path in wishes.bindings]
    for key, locations in (("values_from", values_from), ("bindings", bindings)):
        if locations:
            proposal.keys[key] = locations[0] if len(locations) == 1 else locations


def _from_config(location: str, home: Path) -> str:
    """A location as the config in the folder `home` has to spell it."""
    if is_url(location):
        return location
    if Path(location).is_absolute():
        return Path(location).as_posix()
    return Path(os.path.relpath(location, home)).as_posix()


def _with_table(path: Path, proposal: Proposal) -> bytes:
    data = read_bytes(path, limits.CONFIG_BYTES, "a config") if path.exists() else b""
    table = proposal.table
    if b"\0" in data:  # TOML is UTF-8, though Windows PowerShell writes UTF-16.
        data = decode(data).encode()
    if data.decode(errors="ignore").encode() != data:  # Escapes mean the same in any encoding.
        table = re.sub(r"[^\0-\x7f]", lambda found: f"\\U{ord(found[0]):08X}", table)
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    while data.strip() and not data.endswith(2 * newline):
        data += newline
    return data + table.encode().replace(b"\n", newline)


def _check_name_is_free(workspace: Workspace, name: str) -> None:
    for taken in workspace.config.library:
        if taken.casefold() == name.casefold():
            raise InputError(f"{workspace.path} has a library {taken} already; choose another name")


def _survey_folder(proposal: Proposal, location: str, home: Path) -> None:
    if not Path(location).exists():
        raise InputError(f"cannot read {location}: no such file or directory")
    source = Path(_from_config(location, home))
    if source.name == "index.html":  # As in a URL, it stands for the site.
        source = source.parent
    template, release = as_template(source.as_posix())
    pattern = template.replace(PLACE, "[0-9]*" if (release or "v")[0].isdigit() else "v[0-9]*")
    found = releases_on_disk(pattern, template, home) if release else []
    if release not in found:
        proposal.keys["source"] = source.as_posix()
        proposal.remarks.append(_NO_RELEASE)
        return
    proposal.release = release
    proposal.keys |= {"source": template, "releases": pattern, "newest": NEWEST}
    proposal.remarks += [_guessed(release), _found(found, pattern)]


def _survey_site(proposal: Proposal, location: str, session: Session) -> None:
    from enumcat.scrapers.web.survey import Survey

    survey = Survey(location, session.client)
    if survey.generator:
        proposal.remarks.append(f"found {survey.generator}")
    template, release = as_template(survey.location)
    proposal.keys["source"] = template
    chosen = [proposal.release]
    if release is None:
        proposal.remarks.append(_NO_RELEASE)
    elif listing := survey.release_list(template, release):
        proposal.release = release
        proposal.keys |= {"releases": listing.url, "newest": NEWEST}
        proposal.remarks += [_guessed(release), _found(listing.names, listing.url)]
        if listing.match:
            proposal.keys["match"] = listing.match
            proposal.remarks.append("guessed `match`, for the versions that it quotes")
        chosen = releases.finals(listing.names)[-NEWEST:]
        if releases.is_numbered(release):
            chosen.append(release)
        else:
            proposal.remarks.append(
                f"{release} itself is not followed, unless you once run enumcat refresh "
                f"{proposal.name}@{release}"
            )
    elif survey.location != location:
        template = proposal.keys["source"] = location  # Its redirect moves on with each release.
        proposal.remarks.append(
            f"found no list of releases, so it is followed as `{DEFAULT_RELEASE}`"
        )
    else:
        proposal.release, proposal.keys["releases"], chosen = release, [release], [release]
        proposal.remarks.append(_guessed(release))
        if not releases.is_moving(release):
            proposal.remarks.append(_NO_LIST)
    if index := survey.index(proposal.name, [template.replace(PLACE, name) for name in chosen]):
        proposal.keys["index"] = index
        proposal.remarks.append(
            f"found the tag file {index}, which spares most requests but names no undocumented "
            "enum; delete `index` to read those too"
        )


def _other_version(template: str) -> str | None:
    """A dotted number beside the release, as in `1.4/lib-{release}.tar.xz`."""
    other = as_template(template)[1] if PLACE in template else None
    if other and "." in other:
        return other
    return None


def _guessed(release: str) -> str:
    return f"guessed that {release} is the release"


def _found(names: list[str], where: str) -> str:
    numbered = releases.finals(names) or releases.in_order(names)
    return (
        f"found {plural(len(numbered), 'release')} at {where}; "
        f"starting with {' and '.join(numbered[-NEWEST:])}"
    )


def _spelled(value: str | int | list[str]) -> str:
    if (
        isinstance(value, str)
        and "\\" in value
        and "'" not in value
        and value.isascii()
        and value.isprintable()
    ):
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)
