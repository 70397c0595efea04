"""Changes one key of some definitions at a time, to see whether that has an effect."""

import json
import re
from pathlib import Path

import yaml

import tablegen
from tablegen import emit, snapshot
from tablegen.site import browser
from tablegen.source.shapes import Shape, Struct


def read(text):
    return yaml.load(text, yaml.CBaseLoader)


def keys_of(shape, path=()):
    """Yield the path of each key that has none below it."""
    if not isinstance(shape, Struct):
        for inner in vars(shape).values():
            yield from keys_of(inner, path) if isinstance(inner, Shape) else ()
        return
    for key, inner in shape.keys.items():
        yield from list(keys_of(inner, (*path, key))) or [".".join((*path, key))]


def load(document):
    # JSON is YAML too, and quicker to write. Only `null` means something else in quotes.
    Path("in.yaml").write_text(json.dumps(document).replace('"null"', "null"))
    return tablegen.load("in.yaml", strict=True)


def changed(base, case):
    """Load the text `base`, with another value at the place that `case` names."""
    path, value = case.split(": ", 1)
    *steps, key = (int(step) if step.isdigit() else step for step in re.findall(r"\w+", path))
    place = document = read(base)
    for step in steps:
        place = place[step] if isinstance(step, int) else place.setdefault(step, {})
    place[key] = read(value)
    return load(document)


def output_of(model, kind):
    if kind == "json":
        return snapshot.dumps(model)
    if kind == "site":
        return browser.render_site(model)
    files = emit.render(model, [kind]).files
    return {name: text for name, text in files.items() if ("/" in name) != (kind == "template")}
