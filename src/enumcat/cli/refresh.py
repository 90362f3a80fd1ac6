"""`enumcat refresh`."""

from argparse import Namespace

from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.extraction import ValueOptions
from enumcat.refreshing import Options, Refresh, Refreshed
from enumcat.reports.diffs import render
from enumcat.workspace import Workspace


def run(arguments: Namespace) -> int:
    """Refresh the store, and print what changed."""
    values = ValueOptions(arguments.values_from, dict(arguments.define), arguments.assume)
    options = Options(arguments.all, arguments.check, arguments.offline, arguments.force, values)
    refresh = Refresh(Workspace(arguments.config), options)
    with console.progress_bar() as progress:
        results = refresh.fetch(arguments.targets, progress)
    unwatched = refresh.unwatched(results)
    for result in results:
        console.warn(_warnings(result), _title(result))
    console.note_assumed(r.catalogue for r in results if r.catalogue and r.status != "resting")
    diffs = [result.diff for result in results if result.diff]
    if diffs:
        console.emit(render(diffs, arguments.format, colour=console.has_colour()))
    results = refresh.store(results)
    _summarise(results, check=arguments.check)

    stale = arguments.check and any(result.status in ("new", "changed") for result in results)
    warned = arguments.strict and any(map(_warnings, results))
    failing = stale or warned or any(diff.fails(arguments.fail_on) for diff in diffs)
    codes = [int(failing), *(result.error.exit_code for result in results if result.error)]
    if arguments.fail_on != "never" and (cause := _why_nothing_is_checked(results, unwatched)):
        console.error(f"{cause}, so --fail-on checks nothing")
        codes.append(InputError.exit_code)
    return max(codes)


def _warnings(result: Refreshed) -> list[Notice]:
    warnings = list(result.warnings)
    if result.catalogue and result.status != "resting":
        warnings += result.catalogue.warnings
    if result.diff:
        warnings += result.diff.warnings
    return warnings


def _summarise(results: list[Refreshed], *, check: bool) -> None:
    column = max(len(_title(result)) for result in results)
    for result in results:
        console.say(f"{_title(result):{column}}  {_outcome(result, check=check)}")
    for result in results:
        if result.error:
            console.error(f"{_title(result)}: {result.error}{_way_out(result)}")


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
