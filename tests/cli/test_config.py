from pathlib import Path

import pytest

from support import PAGES

START = "[library.x]\nsource = 'p.txt'\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[library", "is not valid TOML"),
        ("", "lists no library"),
        ("ouput = 'o'", "unknown key `ouput` at the top level; did you mean output?"),
        (START + "dorp = []", "unknown key `dorp` in [library.x]; did you mean drop?"),
        (START + "[library.x.release.latest]\nrate = 1", "unknown key `rate`"),
        (START + "[library.x.release.lates]", "did you mean latest?"),
        (START + "drop = 'X'", "`drop` is wrong: expected `array`"),
        (START + "releases = [1.0]", "`releases[0]` is wrong"),
        (START + "releases = '1.0'", 'such as ["1.0"]'),
        (START + "match = 'v(.*)'", "`match` needs a URL"),
        (START + "newest = 0", "`newest` is wrong"),
        (START + "crawl = 'some'", "`crawl` is wrong"),
        ("[library.x]\nsource = 'http://h/{release}/'\nreleases = 'd/*'", "finds only folders"),
        ("[library.x]\nsource = '{release}'\nreleases = 'http://h/'\nmatch = '('", "not a regular"),
        (START + "releases = ['../x']", "cannot be a file's name"),
        (START + "rate = 0", "`rate` is wrong"),
        (START + "headers = { Authorization = 'secret' }", "from the environment"),
        (
            START + "accept = [{ change = 'member-gone', name = 'A', reason = 'r' }]",
            "did you mean member-",
        ),
        (START + "accept = [{ change = 'deprecated', name = 'A' }]", "`reason`"),
        ("[library.x]", "`source` is missing"),
        ("library = 3", "`library` is wrong"),
    ],
)
def test_a_fault_gets_one_message(cli, text, cause):
    Path("enumcat.toml").write_text(text)
    code, out, err = cli("refresh")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "enumcat.toml" in err
    assert cause in err
    assert not Path("output").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_as_windows_saves_it(cli, encoding):
    text = f"# Größe\r\n[library.x]\r\nsource = '{PAGES / 'forge-mkdocs.txt'}'\r\n"
    Path("enumcat.toml").write_bytes(text.encode(encoding))
    assert cli("refresh").code == 0


def test_the_nearest_file_upward_is_found(store, cli, monkeypatch):
    monkeypatch.chdir(store / "output")
    assert "2.0" in cli("show").out


def add(text):
    with Path("enumcat.toml").open("a") as config:
        config.write(text)


def test_only_watched_enums_fail_a_run(store, cli):
    add("watch = ['Capab*', 'Statsu']")
    code, out, err = cli("diff", "lumen")
    assert code == 0
    assert "is removed" not in out
    assert "12 changes not watched; --verbose shows all" in out
    assert "is removed; its value was 3 (not watched)" in cli("diff", "lumen", "--verbose").out
    assert 'watch "Statsu" matches nothing; did you mean lumen::Status?' in err
    assert cli("diff", "lumen", "--fail-on", "compatible").code == 1


@pytest.mark.parametrize(
    ("fields", "code", "warned"),
    [
        ("name = 'PixelFormat::*'", 0, False),
        ("name = 'PixelFormat', release = '2.0'", 0, False),
        ("name = 'PixelFormat', release = '3.0'", 1, False),
        ("name = 'PixelFormat', new = 3", 1, False),
        ("name = 'PixelFormat::Rgb42'", 1, True),
    ],
)
def test_an_accepted_change_is_shown_but_fails_nothing(store, cli, fields, code, warned):
    add(f"accept = [{{ change = 'value-changed', {fields}, reason = 'regenerated' }}]")
    result = cli("diff", "lumen", "--only", "PixelFormat")
    assert result.code == code
    assert ("did you mean lumen::PixelFormat::Rgb" in result.err) == warned
    assert "(accepted: regenerated)" in result.out or code == 1
