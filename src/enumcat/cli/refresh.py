"""`enumcat refresh`."""

from argparse import Namespace

from enumcat.catalogue.errors import UpstreamError
from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.extraction import ValueOptions
from enumcat.refreshing import Options, Refreshed, each_refreshed
from enumcat.reports.diffs import render
from enumcat.workspace import Workspace


def run(arguments: Namespace) -> int:
    """Refresh the store, and print what changed."""
    values = ValueOptions(arguments.values_from, dict(arguments.define), arguments.assume)
    options = Options(arguments.all, arguments.check, arguments.offline, arguments.force, values)
    with console.progress_bar() as progress:
        results = list(
            each_refreshed(Workspace(arguments.config), arguments.targets, options, progress)
        )
    diffs = [result.diff for result in results if result.diff]
    for result in results:
        fresh = result.catalogue.warnings if result.catalogue and result.status != "resting" else ()
        console.warn((*fresh, *(result.diff.warnings if result.diff else ())), _title(result))
    console.note_assumed(r.catalogue for r in results if r.catalogue and r.status != "resting")
    if diffs:
        console.emit(render(diffs, arguments.format, colour=console.has_colour()))
    column = max(len(_title(result)) for result in results)
    for result in results:
        console.say(f"{_title(result):{column}}  {_outcome(result, check=arguments.check)}")
    for result in results:
        if result.error:
            console.error(f"{_title(result)}: {result.error}{_way_out(result)}")

    stale = arguments.check and any(result.status in ("new", "changed") for result in results)
    failing = stale or any(diff.fails(arguments.fail_on) for diff in diffs)
    return max([int(failing), *(result.error.exit_code for result in results if result.error)])


def _title(result: Refreshed) -> str:
    return "@".join(filter(None, (result.library, result.release)))


def _outcome(result: Refreshed, *, check: bool) -> str:
    status = {"new": "not stored", "changed": "out of date"}.get(result.status) if check else None
    counts = f"{console.tally(result.catalogue)}, " if result.catalogue else ""
    return f"{counts}{plural(result.requests, 'request')}: {status or result.status}"


def _way_out(result: Refreshed) -> str:
    if not result.release or not isinstance(result.error, UpstreamError):
        return ""
    return ". Nothing is overwritten; try again later, or accept what can be had with --force"
