"""The report, in real Chromium, from file:// and with the network off."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from enumcat.catalogue import search
from enumcat.catalogue import store as catalogues
from support import program, write_files

pytestmark = pytest.mark.slow
at_each_width = pytest.mark.parametrize("width", [390, 844, 1024, 1280])


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program("chromium"))
        yield launched
        launched.close()


@pytest.fixture
def width():
    return 1280


@pytest.fixture
def visit(browser, cli, width):
    """Opens the report. No test may leave it with an error, or wider than its window."""
    troubles, contexts = [], []
    viewport = {"width": width, "height": 700}

    def open_report(**options):
        assert cli("report").code == 0
        contexts.append(browser.new_context(offline=True, viewport=viewport, **options))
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
        if context.pages[0].locator("html").evaluate("html => html.scrollWidth") > width:
            troubles.append("the page scrolls sideways")
        context.close()
    assert troubles == []


def store_enums(tmp_path, enums):
    write_files(tmp_path, {"output/x/1.json": json.dumps({"format": 1, "enums": enums})})


def test_values_are_exact_and_say_how_they_are_known(store, visit):
    row = visit().get_by_role("row", name="CAN_VENDOR")
    expect(row).to_contain_text("92233720368547758090x8000000000000001computed")


@at_each_width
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


@pytest.mark.parametrize("width", [360])
@pytest.mark.parametrize("tab", ["Enums", "Changes", "Across releases"])
def test_a_phone_does_not_scroll_sideways(store, visit, tab):
    page = visit()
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


def test_a_guess_is_shown_as_one(tmp_path, visit):
    member = {"name": "A", "value": 1, "basis": "counted", "assumed": True}
    store_enums(tmp_path, [{"name": "E", "members": [member]}])
    page = visit()
    expect(page.get_by_role("row", name="1?")).to_contain_text("guess")
    expect(page.locator(".lead")).to_contain_text("1 guessed")


@pytest.mark.parametrize("address", ["x/grid", "x/grid/2?from=1"])
def test_the_grid_shows_a_guess_as_one_in_each_release(tmp_path, visit, address):
    for release in (1, 2):
        member = {"name": "A", "value": release, "basis": "counted", "assumed": True}
        catalogue = {"format": 1, "enums": [{"name": "E", "members": [member]}]}
        write_files(tmp_path, {f"output/x/{release}.json": json.dumps(catalogue)})
    page = visit()
    go(page, address)
    expect(page.locator(".grid td")).to_have_text(["1?", "2?changed +1"])


def go(page, address):
    page.goto(f"{page.url.partition('#')[0]}#{address}")


@pytest.fixture
def large(tmp_path):
    """150 enums in six releases. One long enum shifts, and one is never known."""

    def enum(name, members, first=0):
        known = first is not None
        rows = [
            {
                "name": f"{name}_M{n}",
                "value": first + n if known else None,
                "basis": "stated" if known else "unknown",
            }
            for n in range(members)
        ]
        return {"name": name, "members": rows}

    for release in range(6):
        enums = [enum(f"E{n}", 8) for n in range(148)] + [
            enum("Long", 90, release),
            enum("Dark", 3, None),
        ]
        warnings = [{"code": "hidden-values", "page": "dark.html", "message": "Dark is hidden"}]
        catalogue = {"format": 1, "enums": enums, "warnings": warnings}
        write_files(tmp_path, {f"output/big/{release}.0.json": json.dumps(catalogue)})


@at_each_width
def test_a_member_has_an_address(large, visit):
    page = visit()
    page.get_by_role("link", name="Long_M80").click()
    page.reload()
    expect(page.locator(".chosen")).to_contain_text("Long_M80")
    expect(page.locator(".chosen")).to_be_in_viewport()
    expect(page).to_have_title("Long::Long_M80 · big@5.0 · enumcat")


@at_each_width
def test_back_and_reload_return_to_the_same_place(large, visit):
    page = visit()
    page.get_by_text("1 warning").click()
    link = page.get_by_role("link", name="E99_M3")
    link.click()
    expect(page.get_by_role("link", name="All enums")).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()
    page.reload()
    expect(link).to_be_in_viewport()
    expect(page.get_by_text("dark.html: Dark is hidden")).to_be_visible()


@at_each_width
def test_a_search_has_an_address_and_is_one_step_back(store, visit):
    page = visit()
    page.get_by_role("link", name="Changes").click()
    page.get_by_role("searchbox").press_sequentially("status 101")
    page.reload()
    expect(page.get_by_role("rowheader")).to_have_text(["STATUS_TIMEOUT"])
    page.go_back()
    expect(page).to_have_title("Changes · lumen · enumcat")
    expect(page.get_by_role("searchbox")).to_have_value("")


@pytest.mark.parametrize(
    ("address", "notice"),
    [
        ("lumin", "No library lumin is stored"),
        ("lumen/enums/3.0", "no stored release 3.0"),
        ("lumen/nothing", "no view nothing"),
        ("lumen/enums/2.0/Nope%zz", "has an enum Nope%zz"),
        ("lumen/enums/1.0/WhiteBalance", "is not in lumen@1.0. It is in 2.0"),
        ("lumen/enums/2.0/lumen::Camera::Trigger/Cable", "Cable is not in lumen@2.0. It is in 1.0"),
    ],
)
def test_a_link_to_what_is_not_stored_says_so(store, visit, address, notice):
    page = visit()
    go(page, address)
    expect(page.get_by_role("alert")).to_contain_text(notice)


@pytest.mark.parametrize(
    ("address", "link", "title"),
    [
        ("lumen/changes", "lumen::Camera::Trigger::Cable", "Trigger::Cable · lumen@1.0"),
        ("lumen/changes", "lumen::WhiteBalance", "WhiteBalance · lumen@2.0"),
        ("lumen/grid", "lumen::Status", "Status · lumen@2.0"),
        ("lumen?q=tungsten", "lumen::WhiteBalance", "WhiteBalance · lumen@2.0"),
    ],
)
def test_changes_grid_titles_and_results_lead_to_their_enum(store, visit, address, link, title):
    page = visit()
    go(page, address)
    page.get_by_role("link", name=link, exact=True).click()
    expect(page).to_have_title(re.compile(title))
    expect(page.get_by_role("alert")).to_have_count(0)


@at_each_width
def test_a_folded_shift_opens_on_both_pages(store, visit, cli):
    page = visit()
    cli("diff", "lumen", "--format", "html", "-o", "diff.html")
    for url in (f"{page.url}#lumen/changes", Path("diff.html").absolute().as_uri()):
        page.goto(url)
        part = page.get_by_text("Yuv420 changes from 4 to 5")
        expect(part).to_be_hidden()
        page.get_by_text("Show all 5").click()
        expect(part).to_be_visible()


def test_the_index_and_the_filter(large, visit):
    page = visit()
    expect(page.get_by_role("navigation", name="Enums").get_by_role("link")).to_have_count(150)
    expect(page.locator("tbody th")).to_have_count(148 * 8 + 93)
    page.get_by_role("link", name="unknown 3").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Dark_M0", "Dark_M1", "Dark_M2"])


@pytest.mark.parametrize(
    ("address", "rows"),
    [
        ("lumen?q=PixelFormat+3", ["Rgb24", "Rgba32.*now 4"]),
        ("lumen?q=lumen+trigger+cable", ["Cable.*removed in 2.0"]),
        ("lumen?q=canceled", ["STATUS_CANCELED.*now STATUS_CANCELLED"]),
        ("lumen?q=PixelFormat+3&in=1.0", ["Rgba32.*now 4"]),
        ("lumen?q=tungsten&in=1.0", []),
        ("lumen/enums/1.0?q=tungsten", ["Tungsten"]),
        ("lumen?q=*::Rgb5*", ["Rgb565"]),
        ("lumen?q=packet", ["Network"]),
    ],
)
def test_search_marks_what_is_outdated_and_honours_the_release(store, visit, address, rows):
    page = visit()
    go(page, address)
    expect(page.get_by_role("heading", level=1)).to_have_text("Search")
    expect(page.locator("tbody tr")).to_have_text([re.compile(row) for row in rows])


def test_search_does_not_match_the_word_unknown(large, visit):
    page = visit()
    page.get_by_role("searchbox").fill("own")
    expect(page.get_by_role("status")).to_have_text("Nothing matches")


@pytest.mark.parametrize("width", [360, 1400])
def test_the_grid_keeps_its_headings_and_names_in_view(large, visit, width):
    page = visit()
    go(page, "big/grid")
    expect(page.locator(".wide")).to_have_count(int(width == 360))
    row = page.get_by_role("row", name="Long_M80")
    row.locator("td").last.evaluate("cell => cell.scrollIntoView({block: 'center', inline: 'end'})")
    page.mouse.wheel(0, 100)
    is_on_top = """cell => { const box = cell.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === cell; }"""
    for cell in (page.get_by_role("columnheader", name="5.0"), row.get_by_role("rowheader")):
        page.wait_for_function(is_on_top, arg=cell.element_handle(), timeout=5000)


def test_the_grid_does_not_call_unknown_values_unchanged(large, visit):
    page = visit()
    go(page, "big/grid")
    expect(page.locator("#view")).to_contain_text("In 1 enum, 3 members could not be compared")
    expect(page.locator("#view")).to_contain_text("No member changes in the other 148 enums.")


def test_the_heading_of_the_changes_is_about_them(store, visit):
    page = visit()
    go(page, "lumen/changes/1.0")
    expect(page.locator(".lead")).to_have_text("lumen1.0 to 2.0 · 13 changes · 2 releases")


def test_the_theme_is_remembered(store, visit):
    page = visit(color_scheme="light")
    page.get_by_role("button", name="Switch between").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@at_each_width
def test_a_number_may_be_an_unknown_value(large, visit):
    page = visit()
    go(page, "big?q=dark+2")
    expect(page.locator(".notice")).to_have_text("It could be any of 3 members of unknown value.")


@pytest.mark.parametrize("query", ["0x5", "3", "0x65", "7u", "0b110", "-1", "0xff", "*Format::Y*"])
def test_search_agrees_with_find(store, visit, query):
    hits = search.find(catalogues.load(Path("output/lumen/2.0.json")), query)
    expected = sorted(member.name for hit in hits for member in hit.members)
    page = visit()
    go(page, f"lumen?q={query}&in=2.0")
    expect(page.get_by_role("heading", level=1)).to_have_text("Search")
    assert sorted(page.get_by_role("rowheader").all_inner_texts()) == expected


@at_each_width
def test_a_number_is_split_into_flags(store, visit):
    page = visit()
    go(page, "lumen?q=capability+0x5")
    expect(page.locator(".combination")).to_have_text(re.compile(r"0x5 = CAN_\w+ \| CAN_\w+"))
    expect(page.locator(".tag.flags")).to_have_count(1)


@pytest.fixture
def there_and_back(tmp_path):
    """A changes in release 2 and changes back in 3, in which B changes."""
    for release, (a, b) in {"1": (0, 5), "2": (1, 5), "3": (0, 6)}.items():
        members = [{"name": n, "value": v, "basis": "stated"} for n, v in (("A", a), ("B", b))]
        catalogue = {"format": 1, "enums": [{"name": "E", "members": members}]}
        write_files(tmp_path, {f"output/x/{release}.json": json.dumps(catalogue)})


@at_each_width
def test_any_two_releases_can_be_compared(there_and_back, visit):
    page = visit()
    go(page, "x/changes")
    expect(page.locator(".lead")).to_contain_text("1 to 3 · 1 change")
    page.get_by_label("From").select_option("1")
    expect(page.locator(".changes > li")).to_have_text([re.compile("E::B changes from 5 to 6")])
    page.get_by_role("link", name="Across releases").click()
    expect(page.locator("td.marked")).to_have_text(["6changed +1"])


@at_each_width
def test_long_names_need_no_scroller_and_a_link_lands_on_its_member(tmp_path, visit):
    def members(enum):
        return [
            {"name": f"{'LONG_' * 16}{enum}_{n}", "value": 2**63 + n, "basis": "stated"}
            | {"description": "Some words. " * 9}
            for n in range(60)
        ]

    store_enums(tmp_path, [{"name": f"E{n}", "members": members(n)} for n in range(4)])
    page = visit()
    link = page.get_by_role("link", name="LONG_3_50")
    link.click()
    expect(page.locator(".chosen")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    expect(page.locator(".wide")).to_have_count(0)


@at_each_width
def test_an_unknown_value_leads_to_its_reason(large, visit):
    page = visit()
    page.get_by_role("row", name="Dark_M1").get_by_role("link", name="unknown").click()
    expect(page.locator(".chosen .notice")).to_have_text("Dark is hidden")


@at_each_width
def test_search_names_an_enum_that_could_not_be_read(tmp_path, visit):
    warning = {"code": "unreadable-enum", "page": "a.html", "message": "Gear is called an enum"}
    catalogue = {"format": 1, "enums": [], "warnings": [warning]}
    write_files(tmp_path, {"output/x/1.json": json.dumps(catalogue)})
    page = visit()
    page.get_by_role("searchbox").fill("gear")
    expect(page.locator(".notice")).to_have_text("x: Gear is called an enum")


@at_each_width
def test_the_arrows_enter_and_the_skip_link(store, visit):
    page = visit()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#view")).to_be_focused()
    page.get_by_role("searchbox").fill("trigger")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("link", name="Timer")).to_be_focused()
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".chosen")).to_contain_text("Software")


@at_each_width
def test_a_folder_links_to_where_it_is_published(store, visit):
    config = Path("enumcat.toml")
    config.write_text(config.read_text() + 'published = "https://example.org/{release}/api"\n')
    link = visit().get_by_role("link", name="Upstream page of lumen::Status")
    expect(link).to_have_attribute("href", re.compile("^https://example.org/2.0/api/namespacel"))
    expect(link).to_contain_text("namespacelumen.html")
