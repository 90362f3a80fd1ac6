"""Which addresses are those of one and the same page."""

import re
from contextlib import suppress
from urllib.parse import unquote, urljoin

# These tell visitors, campaigns, a calendar's days or the order of a list of files apart.
_NO_OTHER_PAGE = re.compile(
    r"""(?i: \w*sess(?:ion)?[_-]?(?:id|key)? | [svu]id | visitor\w* | utm_\w+ | \w*clid | _ga | _gl
           | (?:cal(?:endar)?[_-]?)? (?:year|month|week|day|date) | cal(?:endar)? )
      | C | O""",
    re.VERBOSE,
)
_SESSION_IN_PATH = re.compile(r";\w*sess\w*=[^/?]*", re.IGNORECASE)
_OPTIONAL_ENDING = re.compile(r"(?:(?:^|/)index)?(?:\.x?html?|\.php)?/?$")


def page_name(path: str) -> str:
    """A path as the same page would be named in a folder. Masked secrets are left off."""
    if "=" in path:
        path, _, query = path.partition("?")
        kept = [part for part in query.split("&") if part and not part.endswith("=")]
        if kept:
            return unquote(f"{path}?{'&'.join(kept)}")
    return unquote(path + "index.html" if path.endswith("/") or not path else path)


def folder_of_path(path: str) -> str:
    """What the relative links on a page start from."""
    return path[: path.partition("?")[0].rfind("/") + 1]


def without_noise(path: str) -> str:
    """A path without the parts of its query that lead to no other page."""
    path, _, query = _SESSION_IN_PATH.sub("", path).partition("?")
    parts = re.split("[&;]", query)
    kept = [part for part in parts if part and not _NO_OTHER_PAGE.fullmatch(part.partition("=")[0])]
    if len(kept) == len(parts):
        return f"{path}?{query}"
    if kept:
        return f"{path}?{'&'.join(kept)}"
    return path


def differ_only_in_style(first: str, second: str) -> bool:
    """Whether a host with clean URLs may turn one into the other, as `Box.html` into `box`."""
    bare = (
        _OPTIONAL_ENDING.sub("", without_noise(side).lower(), count=1) for side in (first, second)
    )
    return len(set(bare)) == 1


def joined(base: str, link: str) -> str:
    """Where a link leads, or nothing if it is malformed."""
    with suppress(ValueError):
        return urljoin(base, link)
    return ""
