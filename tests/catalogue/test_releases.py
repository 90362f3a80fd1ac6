"""Recognising, ordering and picking releases."""

from datetime import date

import pytest

from enumcat.catalogue import releases


@pytest.mark.parametrize(
    "names",
    [
        "1.9 1.10.dev1 1.10a1 1.10rc1 1.10 1.10a 1.10z 1.10za 1.x 2.0 stable latest pr-3",
        "1.0.0-1 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0",
        "1.9.0 2.0.0-canary.3 2.0.0-insiders 2.0.0-next.1 2.0.0-next.10 2.0.0 2.0.1+build.5",
        "1.9 v1.10rc1 1.10 2.x 21.05-dev 21.05 stable latest",
        "2.0-alpha 2.0a1 2.0b2 2.0-M1 2.0-M10 2.0-RC1 2.0-SNAPSHOT 2.0 2.0.post1 2.0.1",
        "1.0.2 1.0.2a 1.0.2b 1.0.2r 1.0.2u 1.0.2za 1.1.0",
        "3.0rc1.dev2 3.0rc1 3.0 2024-01-31 2024-02-01",
        "1_9_0 1_82_0 1_83_0",
        "1.0 latest-2030-01-31 latest-2030-01-31.2 latest-2030-01-31.10 latest-2030-02-01 latest",
        "1.0 1.x-2030-01-31 1.x 2.0",
    ],
)
def test_order(names):
    assert releases.in_order(reversed(names.split())) == names.split()


@pytest.mark.parametrize(
    ("names", "newest", "previous"),
    [
        ("1.0 2.0rc1 2.0 3.0rc1 pr-12 latest", "2.0", "1.0"),
        ("2.0.0-next.1 2.0.0", "2.0.0", "2.0.0-next.1"),
        ("1.x 2.x-2030-01-31 2.x", "2.x", "2.x-2030-01-31"),
        ("latest-2030-01-31 latest pr-12", "latest", "latest-2030-01-31"),
        ("stable dev", "stable", None),
        ("release-9 release-10 pr-12", "release-10", "release-9"),
        ("1.0rc1 1.0rc2", "1.0rc2", "1.0rc1"),
    ],
)
def test_the_newest_and_what_it_is_compared_with(names, newest, previous):
    assert releases.newest(names.split()) == newest
    assert releases.previous(newest, names.split()) == previous


@pytest.mark.parametrize("release", ["1_83_0", "v3", "2.1.0rc1", "2.0.0-next.1", "1.x"])
def test_a_release_is_found_in_a_path(release):
    assert releases.as_template(f"lib/{release}/doc") == ("lib/{release}/doc", release)


def test_snapshots_of_one_day_are_numbered():
    taken = ["latest-2030-01-31", "latest-2030-01-31.2"]
    assert releases.snapshot_name("latest", date(2030, 1, 31), taken) == "latest-2030-01-31.3"
