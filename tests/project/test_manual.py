"""The manual's examples are played, so that they cannot drift.

A block marked `play` starts on the sample party, `play empty` on an empty table, and `play more` goes on from the
block before. A line after `> ` is typed. Every other line must be in the answer to it.
"""

import re
from pathlib import Path

import pytest

from scripts import reference
from tests.harness import SAMPLE

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```play ?(empty|more|)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples():
    for page in PAGES:
        found = []
        for kind, body in BLOCK.findall(page.read_text(encoding="utf-8")):
            if kind == "more":
                found[-1][1].extend(body.splitlines())
            else:
                found.append((kind, body.splitlines()))
        for number, (kind, lines) in enumerate(found, 1):
            yield pytest.param(kind, lines, id=f"{page.stem}-{number}")


@pytest.mark.parametrize(("kind", "lines"), list(examples()))
async def test_example(table, kind, lines):
    if kind != "empty":
        await table(SAMPLE)
    shown = [line for line in lines if line.strip() and not line.startswith("> ")]
    assert shown, "an example must show some of an answer"
    lines = list(filter(str.strip, lines))
    for line, following in zip(lines, [*lines[1:], "> "], strict=True):
        if line.startswith("> "):
            answer = await table(line[2:])
            assert not answer.blocked, answer
            assert not (answer.refused and following.startswith("> ")), answer
        else:
            assert line in answer


def anchors(page):
    """Return the anchor that GitHub gives to each of the page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    assert dead == []


def test_the_generated_pages_are_current():
    stale = [path.name for path, page in reference.pages().items() if path.read_text(encoding="utf-8") != page]
    assert not stale, "run scripts/reference.py"
