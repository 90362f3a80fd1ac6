"""`enumcat add`."""

from argparse import Namespace
from collections.abc import Iterator

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Catalogue
from enumcat.catalogue.names import plural
from enumcat.cli import console, refresh
from enumcat.cli.progress import Display
from enumcat.project.session import Session
from enumcat.project.workspace import Workspace
from enumcat.refreshing import add
from enumcat.refreshing.run import Options, Refresh, Refreshed


def run(arguments: Namespace) -> int:
    """Write a library's table, and refresh it."""
    workspace = Workspace(arguments.config, may_be_new=True)
    with Display() as display, Session(workspace.config.contact, observer=display) as session:
        proposal = add.propose(
            workspace, arguments.name, arguments.location, arguments.crawl, session
        )
        add.adopt(workspace, proposal)
        for remark in proposal.remarks:
            console.say(remark)
        if arguments.dry_run:
            console.emit(proposal.table)
            return 0
        first = Refresh(workspace, Options())
        results = first.fetch_in(session, [proposal.name])
    newest = _newest(results, proposal, arguments.location)
    add.write_table(workspace, proposal)
    console.emit(proposal.table)
    refresh.warn(results)
    results = first.store(results)
    refresh.summarise(results)
    made_by = f", from pages of {', '.join(newest.generators)}" if newest.generators else ""
    console.say(f"added {proposal.name} to {workspace.path}{made_by}")
    for step in _next_steps(proposal.name, newest):
        console.say(f"next: {step}")
    return max((result.error.exit_code for result in results if result.error), default=0)


def _newest(results: list[Refreshed], proposal: add.Proposal, location: str) -> Catalogue:
    """The newest catalogue. Raises if the location failed, or if there is nothing to follow."""
    catalogues = [result.catalogue for result in results if result.catalogue]
    for result in results:
        if result.error and (result.release == proposal.release or not catalogues):
            raise type(result.error)(f"{result.error}; nothing is written")
    if not any(catalogue.enums for catalogue in catalogues):
        refresh.warn(results)
        raise InputError(f"no enum is found in {location}; nothing is written")
    return catalogues[-1]


def _next_steps(library: str, newest: Catalogue) -> Iterator[str]:
    members = [member for enum in newest.enums for member in enum.members]
    if doubtful := sum(member.value is None for member in members):
        yield (
            f"{plural(doubtful, 'value')} of {len(members):,} {'is' if doubtful == 1 else 'are'} "
            f'not confirmed. Add values_from = "HEADERS-OR-SOURCE" to [library.{library}], '
            "and run enumcat refresh"
        )
    yield f'add bindings = "YOUR-CODE" to [library.{library}], and run enumcat check'
