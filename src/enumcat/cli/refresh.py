"""`enumcat refresh`."""

from argparse import Namespace

from msgspec.structs import replace

from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.cli.progress import Display
from enumcat.project.jobs import ValueOptions
from enumcat.project.workspace import Workspace
from enumcat.refreshing.run import Options, Refresh, Refreshed
from enumcat.reports.diffs import render


def run(arguments: Namespace) -> int:
    """Refresh the store, and print what changed."""
    values = ValueOptions(arguments.values_from, dict(arguments.define), arguments.assume)
    options = Options(arguments.all, arguments.check, arguments.offline, arguments.force, values)
    workspace = Workspace(arguments.config)
    refresh, known = Refresh(workspace, options), workspace.libraries()
    with Display() as display:
        results = refresh.fetch(arguments.targets, display)
    unwatched = refresh.unwatched(results)
    warn(results, verbose=arguments.verbose)
    console.note_guesses(r.catalogue for r in results if r.catalogue and r.status != "resting")
    diffs = [result.diff for result in results if result.diff]
    if diffs:
        # A library's first refresh is all history, unless it is what fails the run.
        history = [
            d for d in diffs if d.new.library not in known and not d.fails(arguments.fail_on)
        ]
        colour, verbose = console.has_colour(), arguments.verbose
        console.emit(render(diffs, arguments.format, colour=colour, verbose=verbose, brief=history))
    results = refresh.store(results)
    summarise(results, check=arguments.check)

    stale = arguments.check and any(result.status in ("new", "changed") for result in results)
    warned = arguments.strict and any(map(_warnings, results))
    failing = stale or warned or any(diff.fails(arguments.fail_on) for diff in diffs)
    codes = [int(failing), *(result.error.exit_code for result in results if result.error)]
    if arguments.fail_on != "never" and (cause := _why_nothing_is_checked(results, unwatched)):
        console.error(f"{cause}, so --fail-on checks nothing")
        codes.append(InputError.exit_code)
    return max(codes)


def warn(results: list[Refreshed], *, verbose: bool = False) -> None:
    """Print the warnings of all releases. Those of a library's newest come first."""
    for library in dict.fromkeys(result.library for result in results):
        own = [result for result in reversed(results) if result.library == library]
        notices = [
            replace(notice, page=None, message=console.placed(notice, _title(result)))
            for result in own
            for notice in _warnings(result)
        ]
        console.warn(notices, verbose=verbose)


def _warnings(result: Refreshed) -> list[Notice]:
    warnings = list(result.warnings)
    if result.catalogue and result.status != "resting":
        warnings += result.catalogue.warnings
    if result.diff:
        warnings += result.diff.warnings
    return warnings


def summarise(results: list[Refreshed], *, check: bool = False) -> None:
    """Print a line for each release, and then why any has failed."""
    column = max(len(_title(result)) for result in results)
    for result in results:
        console.say(f"{_title(result):{column}}  {_outcome(result, check=check)}")
    for result in results:
        if result.error:
            console.error(f"{_title(result)}: {result.error}{_way_out(result)}")
        elif result.status == "pending":
            console.say(
                f"note: {_title(result)} is listed but not there yet; it will be tried again"
            )


def _why_nothing_is_checked(results: list[Refreshed], unwatched: list[str]) -> str | None:
    if unwatched:
        return f"the `watch` of {unwatched[0]} matches nothing"
    catalogues = [result.catalogue for result in results if result.catalogue]
    is_empty = catalogues and not any(catalogue.enums for catalogue in catalogues)
    return "no release holds an enum" if is_empty else None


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
