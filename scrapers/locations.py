"""Locations, and the names that their pages get in a catalogue."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from enumcat.catalogue.names import common_prefix
from enumcat.catalogue.urls import Url, is_url, with_secrets
from enumcat.parsers.common.inventory import INVENTORY
from enumcat.parsers.registry import is_in_asset_folder

_ASSET = re.compile(
    r"\.(?:js|mjs|css|map|md5|json|xml|tag|inv|dot|png|jpe?g|gif|svg|ico|webp|avif|bmp|pdf|eps|ps"
    r"|tex|sty|woff2?|ttf|otf|eot|mp[34]|webm|wasm|zip|tar|tgz|gz|xz|bz2|7z|whl|jar|chm|epub|qch"
    r"|doctree|pickle|pyc|ipynb|exe|dll|so|o|a|toml|lock|download)$",
    re.IGNORECASE,
)
_SEARCH_DATA = ("search_index.json", "search.json", "searchindex.json")
_NO_PAGES = re.compile(r"(?:^|/)(?:__MACOSX|node_modules|\.\w[^/]*)(?:/|$)")


def same_origin(first: str, second: str) -> bool:
    """Whether two locations are URLs with one scheme, host and port."""
    origins = {tuple(Url(side).lower().split("/")[:3]) for side in (first, second)}
    return is_url(first) and len(origins) == 1


def is_asset(name: str) -> bool:
    """Whether a name within a site is that of something other than a page."""
    return bool(_ASSET.search(name) or _NO_PAGES.search(name)) or is_in_asset_folder(name)


def may_be_read(name: str) -> bool:
    """Whether a file in a folder or an archive may be a page, code, a schema or an inventory."""
    stem = name.removesuffix(".json").removesuffix(INVENTORY)
    return not is_asset(stem) and not name.endswith(_SEARCH_DATA)


def folder_of(location: str) -> str:
    """What a location's pages are relative to. A URL's ends in a slash."""
    if not is_url(location):
        path = Path(os.path.normpath(Path(location).absolute()))
        return str(path if path.is_dir() else path.parent)
    scheme, _, rest = Url(location).partition("?")[0].partition("://")
    folder, slash, leaf = rest.rpartition("/")
    is_file = slash and re.search(r"\.[A-Za-z][A-Za-z0-9]+$", leaf)
    return f"{scheme}://{folder if is_file else rest.rstrip('/')}/"


def common_folder(locations: Sequence[str], *, urls: bool) -> str:
    """The folder that all the URLs, or all the paths, among the locations share."""
    folders = []
    for location in locations:
        if is_url(location) == urls and location != "-":
            folders.append(folder_of(location))
    if not urls:
        try:
            return os.path.commonpath(folders)
        except ValueError:  # There are none, or on Windows they are on several drives.
            return ""
    shared = common_prefix(folders).rpartition("/")[0] + "/"
    if shared.count("/") > 2:
        return shared
    return ""


def page_prefix(location: str, locations: Sequence[str]) -> str:
    """What tells a location's pages from those of the others: its way from the common folder."""
    if location == "-" or len(locations) == 1:
        return ""
    shared = common_folder(locations, urls=is_url(location))
    # URLs that differ only in what may be secret are told apart by their order.
    twins = list(dict.fromkeys(with_secrets(other) for other in locations if other == location))
    if len(twins) > 1:
        number = twins.index(with_secrets(location)) + 1
        return f"{folder_of(location).removeprefix(shared)}{number}/"
    if is_url(location):
        return folder_of(location).removeprefix(shared)
    if not shared:
        return Path(folder_of(location)).as_posix().rstrip("/") + "/"
    way = Path(folder_of(location)).relative_to(shared).as_posix()
    if way == ".":
        return ""
    return way + "/"
