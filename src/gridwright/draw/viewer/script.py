"""The viewer's one script, which carries its own markup and style."""

import json

from gridwright.draw.pages.bundle import bundle, source


def script(entry: str) -> str:
    """The module `entry` of `page/` with all that it imports. `viewer` names what it exports."""
    style, markup = (source(name, __package__) for name in ("page/style.css", "page/markup.html"))
    return "\n".join(
        [
            f"const MARKUP = {json.dumps(f'<style>{style}</style>{markup}')};",
            bundle(f"page/{entry}", __package__),
            f'const viewer = modules["page/{entry}"];',
        ]
    )
