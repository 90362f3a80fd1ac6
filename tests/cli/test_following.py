"""Noticing new releases, and changes to those that are stored."""

import os
import shutil
import time
from pathlib import Path

import pytest

import enumcat
from enumcat.scrapers.web import crawl
from support import SITES, doxygen, outline, read, values, write_files

DAY = 24 * 3600
HEADER = "/** @file */\n/** An enum. */\nenum {} {{ {} }};\n"
CLASSES = "".join(f"/** A class. */\nstruct S{at} {{ int x; }};\n" for at in range(40))


def configure(**keys):
    lines = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    Path("enumcat.toml").write_text(f"[library.lib]\n{lines}")


def statuses(**options):
    return {each.release: each.status for each in enumcat.refresh(**options)}


@pytest.fixture
def releases(tmp_path, serve):
    for name in ("1.0", "2.0"):
        shutil.copytree(SITES / f"doxygen-lumen-{name}", tmp_path / "www/doc" / name)
    server = serve(tmp_path / "www")

    def listed(listing, **keys):
        write_files(server.folder, {"list": listing})
        configure(source=f"{server.url}doc/{{release}}/", releases=f"{server.url}list", **keys)
        return server

    return listed


@pytest.mark.parametrize(
    ("listing", "keys"),
    [
        ('<html><a href="doc/1.0/x.html">a</a><a href="/doc/2.0">b</a><a href="doc/img/">c</a>', {}),
        ("<feed><title>v2.0</title><title>v1.0</title></feed>", {"match": "v([0-9.]+)<"}),
        ('{"releases": {"1.0": [], "2.0": []}}', {"match": "[0-9][.][0-9]"}),
    ],
    ids=["links", "feed", "index"],
)  # fmt: skip
def test_releases_are_found_in_any_text(releases, listing, keys):
    releases(listing, **keys)
    assert statuses() == {"1.0": "new", "2.0": "new"}


def test_newest_limits_what_is_fetched_and_keeps_what_is_stored(releases):
    releases('["1.0"]', newest=1)
    assert statuses() == {"1.0": "new"}
    releases('["0.1", "1.0", "2.0"]', newest=1)
    assert statuses() == {"1.0": "resting", "2.0": "new"}


def test_a_release_that_is_listed_early_is_tried_again(releases, cli):
    server = releases('["2.0", "3.0"]')
    result = cli("refresh", "--strict")
    assert (result.code) == 0
    assert "3.0 is listed but not there yet" in result.err
    assert statuses() == {"2.0": "unchanged", "3.0": "pending"}
    shutil.copytree(server.folder / "doc/2.0", server.folder / "doc/3.0")
    assert statuses()["3.0"] == "new"


def test_a_list_of_which_no_release_is_there_fails(releases, cli):
    releases('["7.0", "8.0"]')
    assert cli("refresh").code == 3


def test_a_list_without_a_numbered_release_warns(releases, cli):
    server = releases(
        "<urlset><url><loc>https://example.org/doc/latest/a.html</loc></url></urlset>"
    )
    (server.folder / "doc/2.0").rename(server.folder / "doc/latest")
    result = cli("refresh", "--strict")
    assert (result.code) == 1
    assert "[no-numbered-release]" in result.err


def test_an_entry_of_a_switcher_lives_at_its_own_url(releases):
    server = releases('[{"version": "2.0", "url": "/elsewhere/"}]')
    (server.folder / "doc/2.0").rename(server.folder / "elsewhere")
    assert statuses() == {"2.0": "new"}


@pytest.fixture
def publish(tmp_path, serve):
    """Builds a site of many classes and some enums, in place of the one before."""
    server = serve(tmp_path / "www")

    def build(**headers):
        sources = {f"{name}.h": text for name, text in headers.items()}
        shutil.rmtree(server.folder, ignore_errors=True)
        shutil.copytree(doxygen(sources | {"classes.h": CLASSES}), server.folder)
        server.log.clear()
        return server

    return build


def test_an_unchanged_night_asks_for_every_page_and_gets_no_body(publish):
    server = publish(a=HEADER.format("E", "A, B"))
    configure(source=server.url)
    (first,) = enumcat.refresh()
    server.log.clear()
    (night,) = enumcat.refresh()
    assert night.status == "unchanged"
    assert night.requests == first.requests
    assert server.paths(200) == []


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"a": HEADER.format("E", "N, A")}, {"N": 0, "A": 1}),
        ({"a": HEADER.format("E", "A"), "b": HEADER.format("F", "X = 4")}, {"A": 0, "X": 4}),
    ],
    ids=["a page with an enum", "a new page"],
)
def test_a_change_is_seen(publish, headers, expected):
    configure(source=publish(a=HEADER.format("E", "A")).url)
    enumcat.refresh()
    publish(**headers)
    assert values(enumcat.refresh()[0].catalogue) == expected


def test_a_change_of_config_is_seen(site):
    configure(source=site.url)
    enumcat.refresh()
    configure(source=site.url, drop=["Cable"])
    assert statuses() == {"latest": "changed"}


def test_a_changed_rule_rebuilds_a_resting_release_even_without_the_cache(releases):
    releases('["1.0", "2.0"]')
    enumcat.refresh()
    shutil.rmtree(os.environ["ENUMCAT_CACHE_DIR"])
    releases('["1.0", "2.0"]', drop=["Cable"])
    old, _ = enumcat.refresh()
    assert old.status == "changed"
    assert "Cable" not in values(old.catalogue)


def test_a_crawl_by_indexes_finds_the_documented_enums_in_few_requests(publish):
    server = publish(
        a=HEADER.format("E", "A, B"), b="/** A class. */ struct T { /** K. */ enum K { X }; };"
    )
    found = outline(enumcat.extract(server.url, crawl="indexes"))
    assert found == outline(enumcat.extract(server.folder))
    assert (len(found), [path for path in server.paths() if "structS" in path]) == (2, [])


def test_a_long_crawl_says_so_and_names_the_key(site, cli, monkeypatch):
    monkeypatch.setattr(crawl, "_LONG_SECONDS", 0.001)
    configure(source=site.url, rate=500)
    assert cli("refresh").err.count('crawl = "indexes"') == 1


def test_what_the_cache_has_not_used_for_90_days_is_pruned(site):
    enumcat.extract(site.url)
    cache = Path(os.environ["ENUMCAT_CACHE_DIR"])
    write_files(cache, {"0" * 32 + ".body": "unused", "notes.txt": "the user's"})
    before = set(cache.iterdir())
    for path in before:
        os.utime(path, (time.time() - 91 * DAY,) * 2)
    enumcat.extract(site.url)
    assert [path.name for path in before - set(cache.iterdir())] == ["0" * 32 + ".body"]


def test_a_first_refresh_gives_one_line_for_each_release(releases, cli):
    releases('["1.0", "2.0"]')
    assert cli("refresh", "--check").out.count("\n") == 1
    assert "member-removed" in cli("refresh", "--check", "--verbose").out
    assert "member-removed" in cli("refresh", "--check", "--format", "markdown").out
    assert "member-removed" in cli("refresh", "--fail-on", "breaking").out


def test_additions_fold_by_enum(cli):
    write_files(Path(), {"a.h": "enum E { A };", "b.h": "enum E { A, B, C, D, F, G };"})
    assert (
        cli("diff", "a.h", "b.h").out.splitlines()[1].endswith("5 members are new: B, C, D, F, ...")
    )
    assert cli("diff", "a.h", "b.h", "--verbose").out.count("member-added") == 5


def test_warnings_fold_in_a_pipe_and_wrap_at_words(cli, monkeypatch):
    write_files(
        Path(), {"a.h": "".join(f"enum E{at} {{ A{at} = UNDEFINED }};\n" for at in range(9))}
    )
    assert "and 6 more of this kind" in cli("extract", "a.h").err
    whole = cli("extract", "a.h", "--verbose").err
    monkeypatch.setenv("COLUMNS", "50")
    wrapped = cli("extract", "a.h", "--verbose").err
    assert (whole.count("warning ["), wrapped.split()) == (9, whole.split())
    assert max(map(len, wrapped.splitlines())) <= 50


@pytest.mark.parametrize("other", ["3.0rc1", "pr-123", "20200101", "win32"])
def test_only_final_releases_take_the_places_of_the_newest(releases, cli, other):
    server = releases(f'["1.0", "2.0", "{other}"]', newest=1)
    shutil.copytree(server.folder / "doc/2.0", server.folder / "doc" / other)
    assert f"leaves out {other}" in cli("refresh").err
    assert statuses() == {"2.0": "unchanged"}
    releases(f'["1.0", "2.0", "{other}"]')
    assert statuses()["2.0"] == "unchanged"


def test_a_pending_release_takes_no_place_among_the_newest(releases):
    releases('["1.0", "2.0", "3.0"]', newest=1)
    assert statuses() == {"2.0": "new", "3.0": "pending"}


def test_two_missing_releases_in_a_row_mean_that_the_docs_have_moved(releases, cli):
    releases('["1.0", "2.0", "3.0", "4.0"]', newest=1)
    result = cli("refresh")
    assert result.code == 3
    assert "nor is 3.0 there" in result.err


def test_releases_from_before_the_first_docs_are_no_failure(releases, cli):
    releases('["0.1", "0.2", "1.0"]')
    assert cli("refresh").code == 0


def test_a_switcher_gives_the_stable_release_its_number(releases):
    server = releases('[{"version": "2.0", "url": "/doc/stable/"}, {"version": "1.0"}]', newest=2)
    (server.folder / "doc/2.0").rename(server.folder / "doc/stable")
    assert statuses() == {"1.0": "new", "2.0": "new"}


def test_a_table_for_a_release_that_is_not_listed_warns(releases, cli):
    releases('["2.0"]')
    with Path("enumcat.toml").open("a") as config:
        config.write("[library.lib.release.'2.00']\ndrop = ['Cable']")
    assert "did you mean 2.0?" in cli("refresh").err


def test_a_page_that_a_redirect_leads_to_is_watched(publish):
    def build(value):
        server = publish(b=f"/** A class. */ struct B {{ /** K. */ enum K {{ Y = {value} }}; }};")
        (server.folder / "structB.html").rename(server.folder / "structB2.html")
        (server.folder / "b_8h_source.html").write_text("<html>Gone.</html>")
        return server

    server = build(2)
    server.fail(
        "structB.html", lambda handler: handler.answer(301, headers={"Location": "/structB2.html"})
    )
    server.fail("b_8h_source.html", lambda handler: handler.answer(404))
    configure(source=server.url)
    enumcat.refresh()
    build(7)
    assert values(enumcat.refresh()[0].catalogue) == {"Y": 7}


def test_a_page_that_was_missing_for_a_night_is_asked_for_again(publish):
    server = publish(a=HEADER.format("E", "A"), b="/** B. */ struct B { /** K. */ enum K { Y }; };")
    server.fail("structB.html", lambda handler: handler.answer(404), times=1)
    configure(source=server.url)
    assert ["Y" in values(enumcat.refresh()[0].catalogue) for _ in range(2)] == [False, True]


def test_a_python_enum_rests_on_the_page_of_its_base():
    base = "```python\nclass Base(IntFlag):\n    pass\n```"
    catalogue = read({"a.md": base, "b.md": "# Flags\n```python\nclass E(Base):\n    A = 1\n```"})
    assert catalogue.enum("E").source.uses == ("a.md",)


def test_rules_for_a_release_keep_the_place_that_its_list_gives(releases):
    server = releases('[{"version": "2.0", "url": "/elsewhere/"}, "1.0"]')
    (server.folder / "doc/2.0").rename(server.folder / "elsewhere")
    with Path("enumcat.toml").open("a") as config:
        config.write("[library.lib.release.'2.0']\ndrop = ['Network']")
    assert statuses() == {"1.0": "new", "2.0": "new"}


def test_a_mirror_is_read_though_its_switcher_names_the_original(releases, serve, tmp_path):
    original = serve(tmp_path / "empty")
    releases(f'[{{"version": "2.0", "url": "{original.url}other/2.0/"}}]')
    assert (statuses(), original.log) == ({"2.0": "new"}, [])


def test_a_resting_release_does_not_keep_an_old_failure(releases):
    server = releases('["1.0", "2.0"]')
    enumcat.refresh()
    releases('["1.0", "2.0"]', values_from=f"{server.url}{{release}}.h")
    assert statuses()["1.0"] == "failed"
    write_files(server.folder, {"1.0.h": "#define LUMEN_FIRST_ERROR 100"})
    assert statuses()["1.0"] != "failed"
