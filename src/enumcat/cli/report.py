"""`enumcat report`."""

from argparse import Namespace
from pathlib import Path

from enumcat.catalogue.names import plural
from enumcat.cli import console
from enumcat.project.workspace import Workspace
from enumcat.reports.report import Series, render_report


def run(arguments: Namespace) -> int:
    """Write the HTML report."""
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
    written = "the report" if arguments.output == "-" else arguments.output
    console.say(f"wrote {written}, with {releases}")
    return 0
