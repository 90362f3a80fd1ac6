"""`enumcat export`."""

from argparse import Namespace
from pathlib import Path

from enumcat import exporting
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.names import plural
from enumcat.catalogue.store import write_atomically
from enumcat.cli import console
from enumcat.reports.exports import Exported
from enumcat.workspace import Workspace


def run(arguments: Namespace) -> int:
    """Write a catalogue as code or as a sheet, or write the exports that the config lists."""
    if arguments.to or arguments.template:
        result = _as_asked(arguments)
        if not arguments.check:
            console.emit(result.text, arguments.output)
            console.warn(result.warnings)
            console.say(f"exported {plural(result.enums, 'enum')}")
            return int(arguments.strict and bool(result.warnings))
        files = {Path(arguments.output): result}
    elif arguments.names or arguments.output or arguments.strip_prefix:
        raise InputError("give --to or --template; see enumcat export --help")
    else:
        files = exporting.configured(Workspace(arguments.config), arguments.catalogue)
    for path in (path for path in files if arguments.check and not files[path].enums):
        raise InputError(f"the export to {path} holds no enum, so --check checks nothing")
    stale = [path for path in files if not _update(path, files[path], check=arguments.check)]
    warned = arguments.strict and any(each.warnings for each in files.values())
    return int(bool(stale) or warned)


def _as_asked(arguments: Namespace) -> Exported:
    if arguments.catalogue is None:
        raise InputError("name the catalogue to export; see enumcat export --help")
    if arguments.check and not arguments.output:
        raise InputError("--check needs the file to compare with, as --output")
    return exporting.export(
        arguments.catalogue,
        arguments.names,
        to=arguments.to,
        template=arguments.template,
        strip_prefix=arguments.strip_prefix,
        config=arguments.config,
    )


def _update(path: Path, result: Exported, *, check: bool) -> bool:
    """False if the file is left out of date. One that is current keeps its time, for make."""
    console.warn(result.warnings)
    if exporting.is_current(path, result.text):
        outcome = "up to date"
    elif check:
        console.say(f"{path}: {'out of date' if path.exists() else 'missing'}; run enumcat export")
        return False
    else:
        write_atomically(path, result.text)
        outcome = "written"
    console.say(f"{path}: {plural(result.enums, 'enum')}, {outcome}")
    return True
