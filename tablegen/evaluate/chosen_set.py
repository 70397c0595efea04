"""Decides whether definitions have an instruction set, without reading its files."""

from tablegen.evaluate.declarations import Declarations
from tablegen.source.nodes import MapNode
from tablegen.source.sources import Sources


def chosen_parts(sources: Sources, outer: Declarations) -> list[MapNode]:
    """Return the parts of the one instruction set that there is, or else nothing.

    Of several sets, each with its `name`, the main file can choose one by giving that name.
    """
    parts = sources.instruction_sets
    names = {part.text("name") for part in parts} - {""}
    if len(names) > 1:
        names = {parts[-1].text("name")} if parts[-1].file is sources.document.file else {""}
        if names == {""}:
            return []
    chosen = [part for part in parts if part.text("name") in ("", *names)]
    # The other parts only add to the named one, so they come and go with it.
    if any("name" in part and not outer.evaluator.holds(part) for part in chosen):
        return []
    return [part for part in chosen if outer.evaluator.holds(part)]
