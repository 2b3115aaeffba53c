"""The manual is plain Markdown, so that it reads properly on GitHub too.

What it takes from the code stands between `<!--= expression -->` and `<!--=-->`. The site works
that out afresh, and `python -m tenfoot.manual` writes it into the files.
"""

import re
from pathlib import Path

from tenfoot.macros import environment

FOLDER = "manual/"
_SLOT = re.compile(r"(<!--= (.+?) -->)(\n*).*?(<!--=-->)", re.S)


def filled(text: str, keep_markers: bool = True) -> str:
    def fill(slot: re.Match[str]) -> str:
        value = environment(str).from_string(f"{{{{ {slot[2]} }}}}").render()
        value = f"\n\n{value}\n" if slot[3] else value
        return slot[1] + value + slot[4] if keep_markers else value

    return _SLOT.sub(fill, text)


def as_template(text: str) -> str:
    return f"{{% raw %}}{filled(text, keep_markers=False)}{{% endraw %}}"


if __name__ == "__main__":
    for page in sorted(Path("docs", FOLDER).glob("*.md")):
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
