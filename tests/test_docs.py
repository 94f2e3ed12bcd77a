"""The manual's examples, run in the order that they are written."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, qarcade):
    text = page.read_text("utf-8")
    for language, code in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text):
        if named := re.match(r"# file: (.*)", code):
            Path(named[1]).write_text(code, "utf-8")
        elif language == "python":
            exec(code, {})
        else:
            for line in re.findall(r"(?m)^qarcade (.*)", code):
                assert qarcade(*shlex.split(line))
    for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / target).exists(), target
