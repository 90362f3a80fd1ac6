"""`extract` and `refresh`."""

from argparse import Namespace
from collections import Counter
from typing import TYPE_CHECKING

from enumcat.catalogue.errors import InputError, UpstreamError
from enumcat.catalogue.model import Value
from enumcat.catalogue.names import plural
from enumcat.catalogue.store import to_json
from enumcat.cli import console
from enumcat.extraction import Extraction, Job, Session
from enumcat.resolve.rules import Rules
from enumcat.scrapers.intake import Selection
from enumcat.scrapers.locations import without_secrets

if TYPE_CHECKING:
    from enumcat.refreshing import Refreshed


def extract(arguments: Namespace) -> int:
    """Print one catalogue."""
    job = Job(
        arguments.locations,
        arguments.library,
        arguments.release,
        Rules(arguments.drop, dict(map(_pin, arguments.pin)), arguments.count or True),
        Selection(arguments.include, arguments.exclude, arguments.index),
        arguments.parser,
        arguments.select,
    )
    with console.progress_bar() as progress, Session(progress=progress) as session:
        extraction = session.run(job)
    catalogue = extraction.catalogue
    console.emit(to_json(catalogue), arguments.output)
    console.warn(catalogue.warnings)
    console.say(_summary(extraction, job))
    return int(arguments.strict and bool(catalogue.warnings))


def refresh(arguments: Namespace) -> int:
    """Refresh the store, and print what changed."""
    from enumcat.refreshing import Options, each_refreshed
    from enumcat.reports.diffs import render
    from enumcat.workspace import Workspace

    options = Options(arguments.all, arguments.check, arguments.offline, arguments.force)
    with console.progress_bar() as progress:
        results = list(
            each_refreshed(Workspace(arguments.config), arguments.targets, options, progress)
        )
    diffs = [result.diff for result in results if result.diff]
    for result in results:
        fresh = result.catalogue.warnings if result.catalogue and result.status != "resting" else ()
        console.warn((*fresh, *(result.diff.warnings if result.diff else ())), _title(result))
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


def _pin(text: str) -> tuple[str, Value]:
    """`NAME=0x10`, `NAME=true` or `NAME="7"`, read as in TOML. Any other text is a string."""
    import tomllib

    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise InputError(f"--pin {text} should be NAME=VALUE, as in --pin Mode::Fast=3")
    try:
        parsed = tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        parsed = None
    if parsed is None and value.lstrip("+-")[:1].isdigit():
        raise InputError(
            f'--pin {text}: {value} is no number in TOML; for a string, write "{value}"'
        )
    finite = not isinstance(parsed, float) or parsed - parsed == 0
    return name, parsed if isinstance(parsed, bool | int | float | str) and finite else value


def _summary(extraction: Extraction, job: Job) -> str:
    pages = plural(len(extraction.formats), "page")
    parsers = ", ".join(
        name for name, _ in Counter(filter(None, extraction.formats.values())).most_common()
    )
    if extraction.catalogue.enums:
        return f"{console.tally(extraction.catalogue)}, from {pages} ({parsers})"
    where = ", ".join("stdin" if each == "-" else without_secrets(each) for each in job.locations)
    if not extraction.formats:
        return f"no enums found: there are no pages to read in {where}"
    if not extraction.catalogue.generators:
        return f"no enums found in {where}: it is in no known format, and holds no enum as code"
    generators = ", ".join(extraction.catalogue.generators)
    return f"no enums found in {where}: {pages} of {generators} ({parsers})"


def _title(result: "Refreshed") -> str:
    return "@".join(filter(None, (result.library, result.release)))


def _outcome(result: "Refreshed", *, check: bool) -> str:
    status = {"new": "not stored", "changed": "out of date"}.get(result.status) if check else None
    counts = f"{console.tally(result.catalogue)}, " if result.catalogue else ""
    return f"{counts}{plural(result.requests, 'request')}: {status or result.status}"


def _way_out(result: "Refreshed") -> str:
    if not result.release or not isinstance(result.error, UpstreamError):
        return ""
    return ". Nothing is overwritten; try again later, or accept what can be had with --force"
