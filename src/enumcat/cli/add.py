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
    wishes = add.Wishes(
        crawl=arguments.crawl,
        parser=arguments.parser,
        values_from=arguments.values_from,
        bindings=arguments.bindings,
    )
    with Display() as display, Session(workspace.config.contact, observer=display) as session:
        proposal = add.propose(workspace, arguments.name, arguments.location, wishes, session)
        add.adopt(workspace, proposal)
        add.propose_constants(workspace, proposal, session)
        for remark in proposal.remarks:
            console.say(remark)
        if arguments.dry_run:
            console.emit(proposal.table)
            return 0
        first = Refresh(workspace, Options(force=arguments.force))
        results = first.fetch_in(session, proposal.targets)
    newest = _newest(results, proposal, arguments.location, force=arguments.force)
    add.write_table(workspace, proposal)
    console.emit(proposal.table)
    refresh.warn(results)
    results = first.store(results)
    refresh.summarise(results)
    made_by = f", from pages of {', '.join(newest.generators)}" if newest.generators else ""
    console.say(f"added {proposal.name} to {workspace.path}{made_by}")
    for step in _next_steps(proposal, newest):
        console.say(f"next: {step}")
    return max((result.error.exit_code for result in results if result.error), default=0)


def _newest(
    results: list[Refreshed], proposal: add.Proposal, location: str, *, force: bool
) -> Catalogue:
    """The newest catalogue. Raises if the location failed, or if there is nothing to follow."""
    catalogues = [result.catalogue for result in results if result.catalogue]
    for result in results:
        if result.error and (result.release == proposal.release or not catalogues):
            raise type(result.error)(f"{result.error}; nothing is written")
    if not force and not any(catalogue.enums for catalogue in catalogues):
        refresh.warn(results)
        raise InputError(
            f"no enum is found in {location}; nothing is written. --force follows it anyway"
        )
    return catalogues[-1]


def _next_steps(proposal: add.Proposal, newest: Catalogue) -> Iterator[str]:
    library = proposal.name
    members = [member for enum in newest.enums for member in enum.members]
    doubtful = sum(member.value is None for member in members)
    if doubtful and newest.generators and "values_from" not in proposal.keys:
        yield (
            f"{plural(doubtful, 'value')} of {len(members):,} {'is' if doubtful == 1 else 'are'} "
            f'not confirmed. Add values_from = "HEADERS-OR-SOURCE" to [library.{library}], '
            "and run enumcat refresh"
        )
    if "bindings" in proposal.keys:
        yield "run enumcat check"
    else:
        yield f'add bindings = "YOUR-CODE" to [library.{library}], and run enumcat check'
