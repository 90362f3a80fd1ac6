"""`enumcat export`."""

from argparse import Namespace
from pathlib import Path

from enumcat.api import export
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.files import write_atomically
from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.project.workspace import Workspace
from enumcat.reports.exports import Exported


def run(arguments: Namespace) -> int:
    """Write a catalogue as code or as a sheet, or write the exports that the config lists."""
    workspace = Workspace(arguments.config)
    is_configured = not (arguments.to or arguments.template)
    if is_configured:
        orders = _as_configured(arguments, workspace)
    else:
        orders = {Path(arguments.output or "-"): _as_asked(arguments, workspace)}
    files = {path: order.render() for path, order in orders.items()}
    for path, order in orders.items():
        _check_is_safe(path, order, workspace, only_checks=arguments.check)
    warned = arguments.strict and any(result.warnings for result in files.values())
    if not is_configured and not arguments.check:
        (result,) = files.values()
        console.emit(result.text, arguments.output)
        console.warn(result.warnings)
        console.say(f"exported {plural(result.enums, 'enum')}")
        return int(warned)
    stale = [path for path in files if not _update(path, files[path], check=arguments.check)]
    return int(bool(stale) or warned)


def _check_is_safe(
    path: Path, order: export.Order, workspace: Workspace, *, only_checks: bool
) -> None:
    if not only_checks:
        export.check_may_replace(path, order, workspace)
    elif not order.enums:
        raise InputError(f"the export to {path} holds no enum, so --check checks nothing")
    if path != Path("-"):
        export.check_names_stay(path, order, workspace)


def _as_configured(arguments: Namespace, workspace: Workspace) -> dict[Path, export.Order]:
    if arguments.names or arguments.output or arguments.strip_prefix:
        raise InputError("give --to or --template; see enumcat export --help")
    return export.configured(workspace, arguments.catalogue)


def _as_asked(arguments: Namespace, workspace: Workspace) -> export.Order:
    if arguments.catalogue is None:
        raise InputError("name the catalogue to export; see enumcat export --help")
    if arguments.check and not arguments.output:
        raise InputError("--check needs the file to compare with, as --output")
    return export.order(
        workspace,
        arguments.catalogue,
        arguments.names,
        arguments.to,
        arguments.template,
        arguments.strip_prefix,
    )


def _update(path: Path, result: Exported, *, check: bool) -> bool:
    """False if the file is left out of date. One that is current keeps its time, for make."""
    console.warn(result.warnings)
    if export.is_current(path, result.text):
        outcome = "up to date"
    elif check:
        console.say(f"{path}: {'out of date' if path.exists() else 'missing'}; run enumcat export")
        return False
    else:
        write_atomically(path, result.text)
        outcome = "written"
    console.say(f"{path}: {plural(result.enums, 'enum')}, {outcome}")
    return True
