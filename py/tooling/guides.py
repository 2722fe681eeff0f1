"""The guides in docs/guide, as HTML for the page's Help."""

import json
from pathlib import Path

from tooling.workspace import NODE_MODULES, ROOT, SCRATCH, cached, digest, program, run

GUIDES = ROOT / "docs/guide"
MARKED = NODE_MODULES / "marked"


def html_of(guide: Path) -> str:
    def fill(folder: Path) -> None:
        run(program("node"), MARKED / "bin/marked.js", "--input", guide, "--output", folder / "guide.html")

    folder = cached("guide", digest(guide, MARKED / "package.json"), fill)
    return (folder / "guide.html").read_text(encoding="utf-8")


def write_guides() -> Path:
    """Language -> name -> HTML."""
    guides = {
        language.name: {guide.stem: html_of(guide) for guide in sorted(language.glob("*.md"))}
        for language in sorted(GUIDES.glob("*/"))
    }
    path = SCRATCH / "guides.json"
    path.write_text(json.dumps(guides, ensure_ascii=False), encoding="utf-8")
    return path
