"""Checks that the manual shows only code that is tested, and that its links lead somewhere.

In docs/code, a part is what lies between two lines `// [name]`. Several stretches with one name are one part.
Each c or cpp block of the README and of docs/ must equal a part, but for blank lines and the indent of each stretch.
"""

import difflib
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

STRETCH = re.compile(r"^ *// \[([\w -]+)\]\n(.*?)^ *// \[\1\]$", re.MULTILINE | re.DOTALL)
MARKER = re.compile(r" *// \[[\w -]+\]")
BLOCK = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SPAN = re.compile(r"`[^`\n]+`")
LINK = re.compile(r"\]\(([^)\s]+)\)")
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)


def lines_of(code: str) -> list[str]:
    return [line for line in textwrap.dedent(code).splitlines() if line and not MARKER.fullmatch(line)]


def marked_parts() -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    for path in sorted(path for pattern in ("*.[ch]pp", "*.c") for path in (ROOT / "docs/code").glob(pattern)):
        text = path.read_text("utf-8")
        start = 0
        while stretch := STRETCH.search(text, start):
            parts.setdefault(f"{path.relative_to(ROOT)} [{stretch[1]}]", []).extend(lines_of(stretch[2]))
            start = stretch.end()
    return parts


def untested_blocks(text: str, parts: dict[str, list[str]]) -> Iterator[tuple[int, str]]:
    for block in BLOCK.finditer(text):
        lines = lines_of(block[2])
        if block[1] in ("c", "cpp", "c++") and lines not in parts.values():
            nearest = max(parts, key=lambda name: difflib.SequenceMatcher(None, parts[name], lines).ratio())
            difference = difflib.unified_diff(parts[nearest], lines, nearest, "the page", lineterm="")
            yield block.start(), "\n".join(["this code is no marked part of docs/code; the nearest is", *difference])


def blank_out(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)


def anchors_of(page: Path) -> set[str]:
    headings = HEADING.findall(blank_out(BLOCK, page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> Iterator[tuple[int, str]]:
    for link in LINK.finditer(blank_out(SPAN, blank_out(BLOCK, text))):
        name, _, anchor = link[1].partition("#")
        if "://" in name:
            continue
        target = page.parent / name if name else page
        if not target.exists():
            yield link.start(), f"there is no file {name}"
        elif anchor and anchor not in anchors_of(target):
            yield link.start(), f"{target.name} has no heading #{anchor}"


def main() -> int:
    parts = marked_parts()
    faults = 0
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = page.read_text("utf-8")
        for offset, complaint in [*untested_blocks(text, parts), *broken_links(page, text)]:
            line = text.count("\n", 0, offset) + 1
            print(f"{page.relative_to(ROOT)}:{line}: {complaint}")
            faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
