"""What a release offered keeps working. The list only ever grows."""

import pytest

from support import ROOT, read
from surface import surface


def test_nothing_released_is_gone():
    released = (ROOT / "fixtures/released-surface.txt").read_text(encoding="utf-8").splitlines()
    assert len(released) > 200
    assert set(released) - surface() == set()


@pytest.mark.parametrize("medium", ["html", "text"])
@pytest.mark.parametrize("generator", ["code", "doxygen", "mkdocs", "sphinx"])
def test_each_released_parser_name_is_accepted(generator, medium):
    assert read("Nothing.", parser=f"{generator}-{medium}").enums == ()
