"""Two catalogues to their diff."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.model import Catalogue, Enum, Notice
from enumcat.changes.members import compare_enums, compared_by_guess, uncompared
from enumcat.changes.model import SEVERITIES, Change, Diff, Side, is_settled
from enumcat.changes.pairing import pair_enums
from enumcat.changes.policy import Policy, judge, subjects
from enumcat.changes.regrouping import regrouped


def compare(
    old: Catalogue,
    new: Catalogue,
    policy: Policy,
    labels: tuple[str, str] = ("old", "new"),
    *,
    checks_globs: bool = True,
) -> Diff:
    """Every change that the policy shows. `labels` name a catalogue that does not name itself.

    One step of a longer series may predate what the policy names, so its globs go unchecked.
    """
    pairs = pair_enums(regrouped(old.enums, new.enums), new.enums)
    found = []
    for pair in pairs:
        for change in compare_enums(*pair):
            # Format 1 made some guesses that are no longer made. Upstream has not changed for that.
            is_lost_guess = change.kind == "value-hidden" and change.assumed
            if not (is_lost_guess and old.settings is None):
                found.append((change, list(filter(None, pair))))
    changes, warnings = judge(found, policy, new.release)
    sides = _side(old, labels[0]), _side(new, labels[1])
    if not old.enums:
        message = f"{sides[0].label} holds no enum, so everything is new and nothing can break"
        warnings.append(Notice(WarningCode.NO_ENUMS, None, message))
    enums = [*old.enums, *new.enums]
    if checks_globs:
        warnings += idle_globs(policy, enums)
    shown = []
    for before, after in pairs:
        if before and after and any(map(policy.shows, subjects([before, after]))):
            shown.append((before, after))
    return Diff(
        old=sides[0],
        new=sides[1],
        changes=tuple(sorted(changes, key=_worst_first)),
        uncompared=sum(starmap(uncompared, shown)),
        assumed=sum(starmap(compared_by_guess, shown)),
        unguarded=checks_globs and not policy.guards(enums),
        warnings=tuple(warnings),
    )


def other_differences(old: Catalogue, new: Catalogue) -> tuple[str, ...]:
    """What differs between two catalogues whose diff has no changes."""
    if old.release != new.release:
        return ("the release",)
    if old.settings is None:
        return ("the catalogue's format",)
    sources = [[enum.source for enum in side.enums] for side in (old, new)]
    details = [[replace(enum, source=None) for enum in side.enums] for side in (old, new)]
    aspects = {
        "the settings": old.settings != new.settings,
        "the generator": old.generators != new.generators,
        "the warnings": old.warnings != new.warnings,
        "the pages or anchors": sources[0] != sources[1],
        "details such as notes, order or how a value is known": details[0] != details[1],
    }
    return tuple(name for name, differs in aspects.items() if differs) or ("the file's layout",)


def _side(catalogue: Catalogue, label: str) -> Side:
    if catalogue.release:
        label = "@".join(filter(None, (catalogue.library, catalogue.release)))
    members = sum(len(enum.members) for enum in catalogue.enums)
    return Side(catalogue.library, catalogue.release, label, len(catalogue.enums), members)


def _worst_first(change: Change) -> tuple[int, bool, str]:
    title = names.title(change.enum, change.scope)
    return SEVERITIES.index(change.severity), is_settled(change), title


def idle_globs(policy: Policy, enums: Sequence[Enum]) -> Iterator[Notice]:
    """A warning for each `watch` or `--only` that matches nothing, and so lets changes pass."""
    for rule, globs in (("watch", policy.watch or ()), ("--only", policy.only)):
        for glob in globs:
            if not Policy(only=[glob]).guards(enums):
                hint = names.did_you_mean(glob, (enum.name for enum in enums if enum.name))
                yield Notice(
                    WarningCode.UNMATCHED_RULE, None, f'{rule} "{glob}" matches nothing{hint}'
                )
