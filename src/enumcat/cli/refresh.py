"""`enumcat refresh`."""

from argparse import Namespace

from msgspec.structs import replace

from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.model import Notice
from enumcat.catalogue.names import plural, title
from enumcat.cli import console
from enumcat.cli.progress import Display
from enumcat.project.jobs import ValueOptions
from enumcat.project.workspace import Workspace
from enumcat.refreshing.run import Options, Refresh, Refreshed
from enumcat.reports import checks
from enumcat.reports.diffs import render
from enumcat.reports.escaping import markdown_code
from enumcat.reports.rows import MARKDOWN_ROOM


def run(arguments: Namespace) -> int:
    """Refresh the store, and print what changed."""
    values = ValueOptions(
        arguments.values_from, dict(arguments.define), arguments.assume, arguments.constants
    )
    options = Options(arguments.all, arguments.check, arguments.offline, arguments.force, values)
    workspace = Workspace(arguments.config)
    refresh, known = Refresh(workspace, options), workspace.libraries()
    with Display() as display:
        results = refresh.fetch(arguments.targets, display)
    unwatched = refresh.unwatched(results)
    warn(results, verbose=arguments.verbose)
    console.note_guesses(
        result.catalogue for result in results if result.catalogue and result.status != "resting"
    )
    if arguments.format == "markdown":
        console.emit(_pull_request(refresh, results, workspace))
    else:
        _print_diffs(results, known, arguments)
    results = refresh.store(results)
    summarise(results, check=arguments.check)
    for library, unlisted in refresh.unlisted.items():
        console.say(f"note: {library}: {_listing(unlisted)}")

    codes = [_exit_code(result, arguments) for result in results]
    if arguments.check and refresh.unlisted:
        codes.append(1)
    if arguments.fail_on != "never" and (cause := _why_nothing_is_checked(results, unwatched)):
        console.error(f"{cause}, so --fail-on checks nothing")
        codes.append(InputError.exit_code)
    return max(codes)


def _print_diffs(results: list[Refreshed], known: list[str], arguments: Namespace) -> None:
    diffs = [result.diff for result in results if result.diff]
    if not diffs:
        return
    # A library's first refresh is all history, unless it is what fails the run.
    history = []
    for diff in diffs:
        if diff.new.library not in known and not diff.fails(arguments.fail_on):
            history.append(diff)
    colour, verbose = console.has_colour(), arguments.verbose
    console.emit(render(diffs, arguments.format, colour=colour, verbose=verbose, brief=history))


def _exit_code(result: Refreshed, arguments: Namespace) -> int:
    if result.error:
        return result.error.exit_code
    if arguments.check and result.status in ("new", "changed"):
        return 1
    if arguments.strict and _warnings(result):
        return 1
    return int(bool(result.diff and result.diff.fails(arguments.fail_on)))


def _pull_request(refresh: Refresh, results: list[Refreshed], workspace: Workspace) -> str:
    """First the user's own lines that are now wrong, and then why each file changes."""
    sections = []
    checked = refresh.check_bindings(results)
    for library, check in checked.items():
        if isinstance(check, InputError):
            body = f"It could not be checked: {markdown_code(str(check))}\n"
        else:
            body = checks.render(check, "markdown", room=MARKDOWN_ROOM // 2 // len(checked))
        sections.append(f"### Your code against {markdown_code(library)}\n\n{body}")
    for library, unlisted in refresh.unlisted.items():
        sections.append(f"{markdown_code(library)}: {markdown_code(_listing(unlisted))}\n")
    links = {}
    for result in results:
        if result.catalogue and result.diff:
            for enum in result.catalogue.enums:
                if link := workspace.link(result.catalogue, enum):
                    links[result.diff.new.label, title(enum.name, enum.scope)] = link
        elif result.catalogue and result.status == "new":
            name = markdown_code(_title(result))
            sections.append(f"{name} is new, with {console.tally(result.catalogue)}.\n")
    if diffs := [result.diff for result in results if result.diff]:
        room = MARKDOWN_ROOM - sum(map(len, sections))
        sections.append(render(diffs, "markdown", links=links, room=room))
    return "\n".join(sections)


def _listing(unlisted: list[str]) -> str:
    if not unlisted:
        return "upstream lists every stored release again"
    return f"upstream no longer lists {', '.join(unlisted)}"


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
    if not is_empty:
        return None
    return "no release holds an enum"


def _title(result: Refreshed) -> str:
    return "@".join(filter(None, (result.library, result.release)))


def _outcome(result: Refreshed, *, check: bool) -> str:
    status = {"new": "not stored", "changed": "out of date"}.get(result.status) if check else None
    counts = f"{console.tally(result.catalogue)}, " if result.catalogue else ""
    line = f"{counts}{plural(result.requests, 'request')}: {status or result.status}"
    if result.snapshot and result.status == "changed" and not check:
        line += f"; the old one stays as {result.snapshot.release}"
    return line


def _way_out(result: Refreshed) -> str:
    if not result.release or not isinstance(result.error, UpstreamError):
        return ""
    return ". Nothing is overwritten; try again later, or store the incomplete result with --force"
