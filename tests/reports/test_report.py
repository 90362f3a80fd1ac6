"""The report, in real Chromium, from file:// and with the network off."""

import json
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from support import program, write_files


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program("chromium"))
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, cli):
    troubles, contexts = [], []

    def open_report(**options):
        assert cli("report").code == 0
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", troubles.append)
        page.on(
            "request", lambda request: request.url.startswith("file:") or troubles.append(request)
        )
        page.goto(Path("report.html").absolute().as_uri())
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert troubles == []


def store_enums(tmp_path, enums):
    write_files(tmp_path, {"output/x/1.json": json.dumps({"format": 1, "enums": enums})})


def test_values_are_exact_and_say_how_they_are_known(store, visit):
    row = visit().get_by_role("row", name="CAN_VENDOR")
    expect(row).to_contain_text("92233720368547758090x8000000000000001computed")


def test_an_enum_links_to_its_page_in_the_chosen_release(store, visit):
    page = visit()
    page.get_by_label("Release").select_option("1.0")
    expect(page.get_by_role("row", name="Rgb565")).to_have_count(0)
    link = page.get_by_role("link", name="Upstream page of lumen::Status")
    target = urlsplit(link.evaluate("link => link.href"))
    assert target.path.endswith("doxygen-lumen-1.0/namespacelumen.html")
    assert f'id="{target.fragment}"' in Path(unquote(target.path)).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("tungs", "Tungsten"),
        ("0x65", "STATUS_TIMEOUT"),
        ("9223372036854775809", "CAN_VENDOR"),
        ("trigger::cab", "Cable"),
    ],
)
def test_search_by_keyboard(store, visit, query, found):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type(query)
    expect(page.get_by_role("rowheader")).to_have_text([found])
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", level=1)).to_have_text("lumen")


def test_the_changes_and_the_grid_show_a_shift(store, visit):
    page = visit()
    page.get_by_role("link", name="Changes").press("Enter")
    expect(page.locator(".changes")).to_contain_text("5 members after the new Rgb565 move by +1")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("td.changed")).to_have_count(6)
    expect(page.get_by_role("row", name="Rgb24")).to_have_text("Rgb2423changed +1")


def test_light_and_dark(store, visit):
    def background(page):
        return page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")

    light, dark = visit(color_scheme="light"), visit(color_scheme="dark")
    assert background(light) != background(dark)
    light.get_by_role("button", name="Switch between").click()
    assert background(light) == background(dark)


@pytest.mark.parametrize("tab", ["Enums", "Changes", "Across releases"])
def test_a_phone_does_not_scroll_sideways(store, visit, tab):
    page = visit(viewport={"width": 360, "height": 700})
    page.get_by_role("link", name=tab, exact=True).click()
    expect(page.get_by_role("link", name=tab, exact=True)).to_have_attribute("aria-current", "page")
    assert page.locator("html").evaluate("html => html.scrollWidth") <= 360


def test_page_text_stays_text(tmp_path, visit):
    hostile = "</script><!--<img src=x onerror=alert(1)>"
    member = {"name": hostile, "value": hostile, "basis": "stated", "description": hostile}
    source = {"page": "javascript:alert(1)", "anchor": None, "parser": "code-html"}
    store_enums(
        tmp_path, [{"name": hostile, "description": hostile, "source": source, "members": [member]}]
    )
    page = visit()
    expect(page.get_by_role("heading", level=2)).to_have_text(hostile)
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)


def test_ten_thousand_members_are_drawn_only_as_they_are_needed(tmp_path, visit):
    members = [{"name": f"M{n}", "value": n, "basis": "stated"} for n in range(10_000)]
    store_enums(tmp_path, [{"name": "Big", "members": members}])
    page = visit()
    assert page.locator("tr").count() < 1000
    page.get_by_role("button", name="Show more").scroll_into_view_if_needed()
    expect(page.get_by_role("rowheader", name="M700", exact=True)).to_have_count(1)
    page.get_by_role("searchbox").fill("m9999")
    expect(page.get_by_role("rowheader")).to_have_text(["M9999"])


def test_an_assumed_value_is_marked(tmp_path, visit):
    member = {"name": "A", "value": 1, "basis": "counted", "assumed": True}
    store_enums(tmp_path, [{"name": "E", "members": [member]}])
    page = visit()
    expect(page.get_by_role("row", name="0x1")).to_contain_text("countedassumed")
    expect(page.locator(".lead")).to_contain_text("1 assumed")
