"""Renders a page as one file that holds its own style, scripts and data."""

import base64
import json
import zlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tablegen import paths

_FOLDER = Path(paths.TEMPLATES, "html")


def render_page(template: str, data: object, **variables: object) -> str:
    """Render `template`, whose scripts are given `data`. All other values are escaped."""
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # Without a `<`, nothing in the data can end its script element.
    text = _json(data).replace("<", "\\u003c")
    return environment.get_template(template).render(
        variables, data=text, asset=lambda name: (_FOLDER / name).read_text(encoding="utf-8")
    )


def packed(data: object) -> str:
    """Return data that a page reads only when it needs it, as `unpacked` in catalog.js takes it."""
    return base64.b64encode(zlib.compress(_json(data).encode())).decode()


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
