"""Chrome 109 and Firefox 115 run the page. esbuild holds its syntax to them, and tsc the language's library.

Neither knows the age of a style or of a browser's own functions, so the tempting ones are listed here.
"""

import re

from tooling.workspace import WEB

TOO_NEW = re.compile(
    r"color-mix\(|light-dark\(|oklch\(|rgb\(from |subgrid|@scope|@starting-style|\d(lh|rlh)\b"
    r"|\bpopover(Target)?[ =>]|showPopover|URL\.(canParse|parse)|AbortSignal\.any|checkVisibility|startViewTransition"
    r"|\.bytes\(\)|requestIdleCallback|scheduler\.yield"
    # Firefox 115 drops a whole rule that has :has(). That may cost a nicety, but not the rule's other selectors.
    r"|:has\([^{]*,\n|,\n[^\n{;]*:has\("
)


def test_the_page_uses_nothing_that_the_oldest_browsers_lack():
    sources = [path for path in (WEB / "src").rglob("*") if path.suffix in (".css", ".ts", ".tsx")]
    found = {path.name: used[0] for path in sources if (used := TOO_NEW.search(path.read_text(encoding="utf-8")))}
    assert sources
    assert not found
