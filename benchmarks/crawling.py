"""What a crawl costs: its time under latency, its requests, and its CPU."""

import json
import os
import shutil
import sys
from pathlib import Path
from statistics import median

import enumcat
from benchmarks.serving import served
from benchmarks.timing import ENUMCAT, Command, once

LATENCY_SECONDS = 0.05
MENU_PAGES = 450
ONE_BY_ONE = """
import pathlib, sys, httpx
site = pathlib.Path(sys.argv[2])
with httpx.Client() as client:
    for page in site.rglob("*.html"):
        client.get(sys.argv[1] + page.relative_to(site).as_posix())
"""
_WGET_MET_A_DEAD_LINK = 8


def run(site: Path, scratch: Path) -> None:
    """Print a table of times."""
    with served(site, LATENCY_SECONDS) as (url, statuses):
        runs: dict[str, tuple[str, Command]] = {
            "every page, one by one": ("none", [sys.executable, "-c", ONE_BY_ONE, url, site]),
            "enumcat extract URL": ("lists", [ENUMCAT, "extract", url]),
            "the same again, from its cache": ("lists", [ENUMCAT, "extract", url]),
        }
        for tags in list(site.glob("*.tag"))[:1]:
            runs["with the tag file"] = ("tags", [ENUMCAT, "extract", url, "--index", tags.name])
        print(f"\n{site.name} over HTTP, {LATENCY_SECONDS * 1000:.0f} ms of latency (one run each)")
        for name, (cache, command) in runs.items():
            os.environ["ENUMCAT_CACHE_DIR"] = str(scratch / cache)
            statuses.clear()
            seconds, bodies = once(command).seconds, statuses.count(200)
            print(f"  {name:38} {seconds:7.2f} s {len(statuses):5} requests {bodies:5} bodies")


def count_requests(title: str, site: Path, scratch: Path) -> None:
    """Print what following a site asks of its host, as a share of its pages."""
    pages = sum(1 for _ in site.rglob("*.html"))
    print(f"\nRequests to {title}, {pages:,} pages")
    with served(site) as (url, statuses):

        def count(name: str, command: Command, store: Path | None = None) -> None:
            statuses.clear()
            once(command, (0, _WGET_MET_A_DEAD_LINK))
            found = f"{len(json.loads(store.read_bytes())['enums']):5} enums" if store else ""
            share, bodies = len(statuses) / pages, statuses.count(200)
            print(f"  {name:38} {len(statuses):5} {share:7.1%} {bodies:5} bodies {found}")

        if wget := shutil.which("wget"):
            copy = scratch / f"{title}-wget"
            for name in ("wget --mirror", "  an unchanged night"):
                count(name, [wget, "--mirror", "--no-parent", "-P", copy, f"{url}index.html"])
            print(f"    wget found {sum(1 for _ in copy.rglob('*.html')):,} of the pages")
        for crawl in ("all", "indexes"):
            home = scratch / f"{title}-{crawl}"
            home.mkdir()
            os.environ["ENUMCAT_CACHE_DIR"] = str(home / "cache")
            config = home / "enumcat.toml"
            config.write_text(f'[library.site]\nsource = "{url}"\ncrawl = "{crawl}"\n')
            for name in (f'refresh, crawl = "{crawl}"', "  an unchanged night"):
                refresh: Command = [ENUMCAT, "refresh", "--config", config]
                count(name, refresh, home / "output/site/latest.json")
    whole, by_indexes = (_enums(scratch / f"{title}-{crawl}") for crawl in ("all", "indexes"))
    missed = [enum for key, enum in whole.items() if key not in by_indexes]
    documented = sum(bool(enum.description) for enum in missed)
    print(f"    by indexes, {len(missed)} enums are missed, {documented} of them documented")


def _enums(home: Path) -> dict[tuple[str | None, ...], enumcat.Enum]:
    catalogue = enumcat.load(home / "output/site/latest.json")
    return {(enum.name, *(m.name for m in enum.members)): enum for enum in catalogue.enums}


def count_cpu(scratch: Path) -> None:
    """Print the CPU of a crawl against that of the folder, where each page links to all."""
    site = scratch / "menus"
    (site / "api").mkdir(parents=True)
    menu = "".join(
        f'<li><a class="reference internal" href="../api/page{at}.html">Page {at}</a>'
        for at in range(MENU_PAGES)
    )
    script = '<script src="../_static/documentation_options.js"></script>'
    for at in range(MENU_PAGES):
        body = f"<nav><ul>{menu}</ul></nav><pre>enum E{at} {{ A{at}, B{at} }};</pre>"
        page = f"<html><head><title>Page {at}</title>{script}</head><body>{body}"
        (site / f"api/page{at}.html").write_text(page)
    (site / "index.html").write_text(f"<html>{script}<body>{menu}".replace("../", ""))
    print(f"\nCPU for a Sphinx site with {MENU_PAGES**2:,} links (median of 3)")
    with served(site) as (url, _):
        rounds = []
        for number in range(3):
            os.environ["ENUMCAT_CACHE_DIR"] = str(scratch / f"menus-cache-{number}")
            rounds.append([once([ENUMCAT, "extract", at]).cpu_seconds for at in (site, url, url)])
    medians = [median(costs) for costs in zip(*rounds, strict=True)]
    for name, seconds in zip(("its folder", "a first crawl", "a warm crawl"), medians, strict=True):
        print(f"  {name:38} {seconds:7.2f} s {seconds / medians[0]:6.2f} x")
