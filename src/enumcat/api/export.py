"""Exporting a catalogue, however it is named, and replacing a file with it only if that is safe."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from enumcat.catalogue import limits, search
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import read_bytes
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.catalogue.names import title
from enumcat.catalogue.settings import listed
from enumcat.changes.pairing import pair_enums
from enumcat.project.jobs import Location, location_of
from enumcat.project.workspace import Workspace
from enumcat.reports.exports import (
    Exported,
    Prefixes,
    Target,
    dialect_of,
    export_enums,
    is_an_export,
)
from enumcat.reports.exports.shaping import common_prefix, prefix_in_export


class Order(NamedTuple):
    """What one export is to hold."""

    catalogue: Catalogue
    enums: Sequence[Enum]
    target: Target | Path
    strip_prefix: Prefixes
    warnings: tuple[Notice, ...]

    def render(self) -> Exported:
        """The export."""
        result = export_enums(
            self.catalogue, self.enums, self.target, strip_prefix=self.strip_prefix
        )
        return result._replace(warnings=(*self.warnings, *result.warnings))


def export(
    catalogue: Catalogue | Location,
    names: Iterable[str] = (),
    *,
    to: Target | None = None,
    template: Location | None = None,
    strip_prefix: Prefixes = False,
    config: Location | None = None,
) -> Exported:
    """All enums, or those that some names or globs pick, as code or as a sheet.

    `catalogue` is a `Catalogue`, a catalogue file, `library`, `library@release` or any location.
    Give either `to`, or the file of a Jinja2 `template`. A member with no confirmed value is left
    out, with a warning.

    Raises `InputError` if something cannot be read, or if a name picks nothing.
    """
    return order(Workspace(config), catalogue, names, to, template, strip_prefix).render()


def order(
    workspace: Workspace,
    catalogue: Catalogue | Location,
    names: Iterable[str],
    to: Target | None,
    template: Location | None,
    strip_prefix: Prefixes,
) -> Order:
    """Open the catalogue and pick its enums."""
    if (to is None) == (template is None) or to not in (None, *get_args(Target)):
        raise InputError(f"export needs either a template, or to: {', '.join(get_args(Target))}")
    opened, warnings = workspace.opened(catalogue)
    label = "the catalogue" if isinstance(catalogue, Catalogue) else location_of(catalogue)
    enums = list(opened.enums)
    if globs := listed(names):
        enums = search.enums_named(opened, globs, label)
    if not enums:
        warnings += (Notice(WarningCode.NO_ENUMS, None, f"{label} holds no enum to export"),)
    return Order(opened, enums, to or Path(template or ""), strip_prefix, warnings)


def configured(workspace: Workspace, library: str | None = None) -> dict[Path, Order]:
    """What each file should hold, for one library's exports or for all."""
    home, files = workspace.path.parent, dict[Path, Order]()
    for name, settings in workspace.config.library.items():
        if library not in (None, name):
            continue
        for table in settings.export:
            path = Path(os.path.normpath(home / table.file))
            if path in files:
                raise InputError(f"{workspace.path} has two exports to {table.file}")
            if not table.release and (unstored := list(workspace.unstored(name))):
                raise InputError(unstored[0].message)
            catalogue = workspace.release_of(name, table.release)
            # A member must not stand in for an enum of its name that upstream has removed.
            search.enums_named(catalogue, table.names, name, by_member=False)
            template = table.template and home / table.template
            files[path] = order(
                workspace, catalogue, table.names, table.to, template, table.strip_prefix
            )
    if not files:
        raise InputError(
            f"give --to or --template, since {workspace.path} has no [[library.NAME.export]]"
            + (f" for {library}" if library else "")
        )
    return files


def is_current(path: Path, text: str) -> bool:
    """Whether a file holds the text. A checkout may have changed its line ends."""
    return path.is_file() and _text_of(path).splitlines() == text.splitlines()


def check_may_replace(path: Path, wanted: Order, workspace: Workspace) -> None:
    """Raise `InputError` if the file is an input, or is the user's own work."""
    if not path.is_file():
        return
    if any(source.is_file() and source.samefile(path) for source in _inputs(workspace)):
        raise InputError(f"{path} is an input of enumcat, so no export may replace it")
    text = _text_of(path)
    if not isinstance(wanted.target, Path) and text.strip() and not is_an_export(text):
        raise InputError(f"enumcat did not write {path}; delete it, or export to another file")


def check_names_stay(path: Path, wanted: Order, workspace: Workspace) -> None:
    """Raise `InputError` if `strip_prefix = true` now drops another prefix than it did."""
    if wanted.strip_prefix is not True:
        return
    for enum, old, new in _prefixes(path, wanted, workspace):
        if old != new:
            remedy = f'keep them with strip_prefix = "{old}" (or a list of prefixes) in the config'
            raise InputError(
                f'the members of {title(enum.name, enum.scope)} now share "{new}" and not "{old}", '
                f"which would change their names in {path}; "
                f"{remedy if old else 'leave strip_prefix out'}, or delete the file to rename them"
            )


def _prefixes(path: Path, wanted: Order, workspace: Workspace) -> Iterator[tuple[Enum, str, str]]:
    """Each enum, with the prefix that was dropped from it and the one that would be now."""
    reserved = dialect_of(wanted.target).reserved
    if path.is_file():
        words = set(re.findall(r"\w+", _text_of(path)))
        for enum in wanted.enums:
            new = common_prefix(enum, reserved)
            yield enum, prefix_in_export(enum, new, words), new
        return
    # A build may make the file anew each time. Only a name that changes hands would go unnoticed.
    earlier = list(workspace.earlier_releases(wanted.catalogue))
    if not earlier:
        return
    for before, after in pair_enums(earlier[-1].enums, wanted.enums, pool=False):
        if before and after:
            old, new = common_prefix(before, reserved), common_prefix(after, reserved)
            if _a_name_changes_hands(before, old, after, new):
                yield after, old, new


def _a_name_changes_hands(before: Enum, old_prefix: str, after: Enum, new_prefix: str) -> bool:
    owners = {member.name.removeprefix(old_prefix): member.name for member in before.members}
    for member in after.members:
        if owners.get(member.name.removeprefix(new_prefix), member.name) != member.name:
            return True
    return False


def _inputs(workspace: Workspace) -> Iterator[Path]:
    yield workspace.path
    yield from workspace.output.glob("*/*.json")
    for name, library in workspace.config.library.items():
        for table in library.export:
            if table.template:
                yield workspace.path.parent / table.template
        for path in listed(library.bindings):
            yield workspace.path.parent / path
        for release in workspace.releases(name):
            job = workspace.job(name, release)
            yield from map(Path, [*job.locations, *(code.location for code in job.values_from)])


def _text_of(path: Path) -> str:
    return decode(read_bytes(path, limits.CATALOGUE_BYTES, "an export"))
