"""Exporting a catalogue, however it is named, and the exports that the config lists."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from enumcat.catalogue import search, store
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.jobs import Location, listed
from enumcat.reports.exports import Exported, Target, export_enums
from enumcat.scrapers.locations import without_secrets
from enumcat.workspace import Workspace


def export(
    catalogue: Catalogue | Location,
    names: Iterable[str] = (),
    *,
    to: Target | None = None,
    template: Location | None = None,
    strip_prefix: bool | str = False,
    config: Location | None = None,
) -> Exported:
    """All enums, or those that some names or globs pick, as code or as a sheet.

    `catalogue` is a `Catalogue`, a catalogue file, `library`, `library@release` or any location.
    Give either `to`, or the file of a Jinja2 `template`. A member whose value is unknown is left
    out, with a warning.

    Raises `InputError` if something cannot be read, or if a name picks nothing.
    """
    if (to is None) == (template is None) or to not in (None, *get_args(Target)):
        raise InputError(f"export needs either a template, or to: {', '.join(get_args(Target))}")
    opened, warnings = Workspace(config).opened(catalogue)
    label = "the catalogue"
    if not isinstance(catalogue, Catalogue):
        label = without_secrets(os.fspath(catalogue))
    enums = list(opened.enums)
    if globs := listed(names):
        enums = search.enums_named(opened, globs, label)
    if not enums:
        warnings += (Notice("no-enums", None, f"{label} holds no enum to export"),)
    result = export_enums(opened, enums, to or Path(template or ""), strip_prefix=strip_prefix)
    return result._replace(warnings=(*warnings, *result.warnings))


def configured(workspace: Workspace, library: str | None = None) -> dict[Path, Exported]:
    """What each file should hold, for one library's exports or for all."""
    home, files = workspace.path.parent, dict[Path, Exported]()
    for name, settings in workspace.config.library.items():
        for each in settings.export if library in (None, name) else ():
            path = Path(os.path.normpath(home / each.file))
            if path in files:
                raise InputError(f"{workspace.path} has two exports to {each.file}")
            for notice in () if each.release else workspace.unstored(name):
                raise InputError(notice.message)
            catalogue = workspace.release_of(name, each.release)
            # A member must not stand in for an enum of its name that upstream has removed.
            search.enums_named(catalogue, each.names, name, by_member=False)
            files[path] = export(
                catalogue,
                each.names,
                to=each.to,
                template=each.template and home / each.template,
                strip_prefix=each.strip_prefix,
            )
    if not files:
        raise InputError(
            f"give --to or --template, since {workspace.path} has no [[library.NAME.export]]"
            + (f" for {library}" if library else "")
        )
    return files


def is_current(path: Path, text: str) -> bool:
    """Whether a file holds the text. A checkout may have changed its line ends."""
    return path.is_file() and store.read_text(path).splitlines() == text.splitlines()
