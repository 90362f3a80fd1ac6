"""`diff`, `history` and `report`."""

from argparse import Namespace
from pathlib import Path

from enumcat import comparison
from enumcat.catalogue import search
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.names import did_you_mean, plural
from enumcat.catalogue.store import to_json
from enumcat.changes.history import trace
from enumcat.cli import console
from enumcat.reports import views
from enumcat.reports.diffs import render
from enumcat.workspace import Workspace


def diff(arguments: Namespace) -> int:
    """Print the changes between two releases."""
    result = comparison.diff(
        arguments.old,
        arguments.new,
        only=arguments.only,
        ignore=arguments.ignore,
        config=arguments.config,
    )
    colour = console.has_colour() and not arguments.output
    console.warn(result.warnings)
    console.emit(render([result], arguments.format, colour=colour), arguments.output)
    return int(result.fails(arguments.fail_on))


def history(arguments: Namespace) -> int:
    """Print when each member came, went or changed."""
    series = Workspace(arguments.config).series(arguments.library)
    result = trace(arguments.library, series, arguments.name)
    if arguments.name and not result.members:
        known = (name for catalogue in series.values() for name in search.all_names(catalogue))
        hint = did_you_mean(arguments.name, known)
        raise InputError(f"no release of {arguments.library} has {arguments.name}{hint}")
    if arguments.format == "json":
        console.emit(to_json(result))
    else:
        console.emit(views.history(result).render(console.width(), colour=console.has_colour()))
    return 0


def report(arguments: Namespace) -> int:
    """Write the HTML report."""
    from enumcat.reports.report import Series, render_report

    workspace = Workspace(arguments.config)
    libraries = [
        Series(
            name,
            series,
            {release: workspace.upstream(name, release) for release in series},
            workspace.policy(name),
        )
        for name, series in workspace.everything().items()
    ]
    console.emit(
        render_report(libraries, Path(arguments.output).absolute().parent), arguments.output
    )
    releases = plural(sum(len(library.catalogues) for library in libraries), "release")
    console.say(
        f"wrote {'the report' if arguments.output == '-' else arguments.output}, with {releases}"
    )
    return 0
