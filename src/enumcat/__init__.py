"""Catalogue the enums in published API documentation, and say what changed between releases.

The names in `__all__` are the public API. Each is imported on first use, to keep start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from enumcat.catalogue.version import VERSION

if TYPE_CHECKING:
    from enumcat.api.check import check
    from enumcat.api.diff import diff
    from enumcat.api.export import export
    from enumcat.api.extract import extract
    from enumcat.api.files import load, save
    from enumcat.bindings.model import Check, Finding
    from enumcat.catalogue.errors import EnumcatError, InputError, UpstreamError
    from enumcat.catalogue.model import Catalogue, Enum, Member
    from enumcat.changes.model import Change, Diff
    from enumcat.refreshing.run import Refreshed, refresh
    from enumcat.reports.exports import Exported

__version__ = VERSION
__all__ = [
    "Catalogue",
    "Change",
    "Check",
    "Diff",
    "Enum",
    "EnumcatError",
    "Exported",
    "Finding",
    "InputError",
    "Member",
    "Refreshed",
    "UpstreamError",
    "check",
    "diff",
    "export",
    "extract",
    "load",
    "refresh",
    "save",
]

_HOMES = {
    "changes.model": ("Change", "Diff"),
    "catalogue.errors": ("EnumcatError", "InputError", "UpstreamError"),
    "catalogue.model": ("Catalogue", "Enum", "Member"),
    "api.files": ("load", "save"),
    "api.export": ("export",),
    "reports.exports": ("Exported",),
    "api.check": ("check",),
    "bindings.model": ("Check", "Finding"),
    "api.diff": ("diff",),
    "api.extract": ("extract",),
    "refreshing.run": ("Refreshed", "refresh"),
}

if not TYPE_CHECKING:  # Hidden from type checkers, or they would accept any misspelt name.

    def __getattr__(name: str) -> object:
        for home, exported in _HOMES.items():
            if name in exported:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
