"""Locations with `{release}` in them, and the releases that other locations are of."""

import glob
import re
from pathlib import Path
from urllib.parse import unquote

from enumcat.catalogue import releases
from enumcat.catalogue.urls import (
    PLACE,
)

_HOST = re.compile(r"^\w+://[^/]*")
# As in `/2.1/`, `/v3/`, `/1_83_0/` or `docs-2.1.0rc1.tar.gz`.
_VERSION = re.compile(
    r"""(?<![^/]) v?\d++ (?![^/])
      | (?<![^/-]) \d++ (?:_\d++)++ (?![^/])
      | (?: (?<![^/])v | (?<![\d.]) ) \d++ (?:\.(?:\d++|x\b))++
        (?:[-.]?(?:a|b|rc|alpha|beta|dev)\d++)?""",
    re.VERBOSE,
)


def release_in(location: str, template: str) -> str | None:
    """The release that a URL or a path is of. A mirror's lists name the original's host."""
    before, found, after = _HOST.sub("", template).partition(PLACE)
    ending = re.escape(after.partition("/")[0]).replace(re.escape(PLACE), r"\1")
    pattern = rf"{re.escape(before)}([^/?#&]+){ending}(?:[/?#]|$)"
    match = re.match(pattern, _HOST.sub("", location)) if found else None
    return unquote(match[1]) if match else None


def as_template(location: str) -> tuple[str, str | None]:
    """The location with `{release}` for the last thing that looks like one, and that release."""
    host = "".join(_HOST.findall(location))
    path = location.removeprefix(host)
    aliases = [part for part in path.split("/") if host and part in releases.ALIASES]
    for release in (_VERSION.findall(path) or aliases)[-1:]:
        whole = rf"(?<![\d.]){re.escape(release)}(?!\d|\.\d)"
        if release.lstrip("v").isalnum():
            whole = rf"(?<![^/]){release}(?![^/])"
        return host + re.sub(whole, PLACE, path), release
    return location, None


def releases_on_disk(pattern: str, template: str, folder: Path) -> list[str]:
    """The releases of the paths that a glob finds. Both it and the template start at `folder`."""
    template, pattern = (Path(each).expanduser().as_posix() for each in (template, pattern))
    paths = [Path(each) for each in glob.glob(pattern, root_dir=folder)]  # noqa: PTH207 - may be absolute
    # A README beside the folders is no release.
    paths = [path for path in paths if (folder / path).is_dir()] or paths
    return [name for path in paths if (name := release_in(path.as_posix(), template))]
