"""Whatever happens to a page, a refresh stores what a first crawl would, or fails."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import enumcat
from support import SITES

NEW_ENUM = '<div class="fragment"><pre class="fragment">enum Late { EARLY = 3, LATE };</pre></div>'
EDITS = {
    "numbers": lambda text: re.sub(r"(?<== )\d+|(?<=&lt;&lt; )\d+", "9", text),
    "names": lambda text: re.sub(r"(?<=>)([A-Z]\w+)(?=</a>)", r"\1X", text, count=3),
    "new enum": lambda text: text.replace("</body>", NEW_ENUM + "</body>"),
    "no links": lambda text: text.replace("href=", "data-href="),
    "half": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "deleted": None,
}


def refreshed(cache):
    os.environ["ENUMCAT_CACHE_DIR"] = str(cache)
    (result,) = enumcat.refresh()
    return result


@pytest.mark.slow
@pytest.mark.parametrize("name", ["doxygen-lumen-1.0", "autodoc"])
@settings(max_examples=25)
@given(data=st.data())
def test_a_refresh_stores_what_a_first_crawl_gives(name, serve, tmp_path, data):
    home = Path(tempfile.mkdtemp(dir=tmp_path))
    os.chdir(home)
    site = shutil.copytree(SITES / name, home / "www")
    Path("enumcat.toml").write_text(f'[library.x]\nsource = "{serve(site).url}"')
    stored = Path("output/x/latest.json")
    refreshed(home / "cache")
    before = stored.read_bytes()

    pages = sorted(path.relative_to(site) for path in site.rglob("*.html"))
    page = site / data.draw(st.sampled_from(pages))
    if edit := EDITS[data.draw(st.sampled_from(list(EDITS)))]:
        page.write_text(edit(page.read_text(encoding="utf-8")), encoding="utf-8")
    else:
        page.unlink()
    result = refreshed(home / "cache")
    after = stored.read_bytes()

    if result.error:
        assert result.error.exit_code == 3
        assert after == before
    else:
        shutil.rmtree("output")
        refreshed(home / "empty cache")
        assert after == stored.read_bytes()
