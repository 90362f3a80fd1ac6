"""Working out a library's table in `enumcat.toml` from one location of its documentation."""

import json
import os
import re
from pathlib import Path

from msgspec import Struct

from enumcat.catalogue import limits, releases
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes, write_atomically
from enumcat.catalogue.names import plural
from enumcat.catalogue.urls import (
    PLACE,
    with_secrets,
)
from enumcat.project.config import DEFAULT_RELEASE, parse_config
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.scrapers.intake import CrawlMode
from enumcat.scrapers.locations import is_url
from enumcat.scrapers.templates import as_template, releases_on_disk

NEWEST = 2
_NO_RELEASE = (
    f"found no release in the location, so it is followed as `{DEFAULT_RELEASE}`. If each release "
    "has its own, a new one will go unseen until `source` has {release} and `releases` lists them"
)
_NO_LIST = (
    "found no list of releases, so a new one will go unseen; give `releases` the URL of a page "
    "that names them"
)


class Proposal(Struct):
    """A library's table, and how it came about."""

    name: str
    keys: dict[str, str | int | list[str]] = {}
    release: str = DEFAULT_RELEASE
    """That of the location that was given."""
    remarks: list[str] = []
    """What was found and what was guessed, for the user."""

    @property
    def table(self) -> str:
        """The table as TOML."""
        name = self.name if re.fullmatch(r"[A-Za-z0-9_-]+", self.name) else _spelled(self.name)
        lines = [f"{key} = {_spelled(value)}\n" for key, value in self.keys.items()]
        return f"[library.{name}]\n{''.join(lines)}"


def propose(
    workspace: Workspace, name: str, location: str, crawl: CrawlMode, session: Session
) -> Proposal:
    """Look around a location. Raises if the name is taken, or if the location cannot be had."""
    _check_name_is_free(workspace, name)
    if not releases.is_safe_folder(name):
        raise InputError(f'"{name}" cannot be a folder\'s name; use letters, digits and . _ + -')
    if with_secrets(location).partition("#")[0].removesuffix("?") != location and is_url(location):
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
    if crawl != "all":
        proposal.keys["crawl"] = crawl
    return proposal


def adopt(workspace: Workspace, proposal: Proposal) -> None:
    """Have the workspace go by its config with the table appended. Nothing is written."""
    workspace.config = parse_config(decode(_with_table(workspace.path, proposal)), workspace.path)


def write_table(workspace: Workspace, proposal: Proposal) -> None:
    """Append the table to the config as it is now, since it may have been edited meanwhile."""
    _check_name_is_free(Workspace(workspace.path, may_be_new=True), proposal.name)
    write_atomically(workspace.path, _with_table(workspace.path, proposal))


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
    source = Path(location if Path(location).is_absolute() else os.path.relpath(location, home))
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
        if releases.is_moving(release):
            proposal.remarks.append(
                f"{release} itself is not followed, unless you once run enumcat refresh "
                f"{proposal.name}@{release}"
            )
        chosen = releases.finals(listing.names)[-NEWEST:]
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
    if index := survey.index(proposal.name, [template.replace(PLACE, each) for each in chosen]):
        proposal.keys["index"] = index
        proposal.remarks.append(
            f"found the tag file {index}, which spares most requests but names no undocumented "
            "enum; delete `index` to read those too"
        )


def _other_version(template: str) -> str | None:
    """A dotted number beside the release, as in `1.4/lib-{release}.tar.xz`."""
    other = as_template(template)[1] if PLACE in template else None
    return other if other and "." in other else None


def _guessed(release: str) -> str:
    return f"guessed that {release} is the release"


def _found(names: list[str], where: str) -> str:
    numbered = releases.finals(names)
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
