"""The site: one page that holds every table, enum, instruction and layout of a model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tablegen.model import Layout, Model
from tablegen.model.instructions.sets import InstructionSet
from tablegen.site.instructions.decoder import decoder_of
from tablegen.site.instructions.entries import Instruction, Pool
from tablegen.site.instructions.matrix import matrix_of
from tablegen.site.instructions.sets import set_instructions
from tablegen.site.instructions.tables import declaring_tables, table_instructions
from tablegen.site.page import packed, render_page
from tablegen.site.places import Places
from tablegen.site.shapes import shape_of
from tablegen.site.sheets import Data
from tablegen.site.tables import enum_sheet, table_sheet
from tablegen.text import not_modelled, spell

PAGE = "index.html"


def render_site(model: Model) -> str:
    """Return the page for a valid model."""
    places, pool, described = Places(model), Pool(), model.instruction_set()
    aliases = {name: meant for name, meant in model.revisions().items() if name != meant}
    revisions = [name for name in model.revisions() if name not in aliases]
    if described:
        revisions += [name for name in described.revisions if name not in revisions]
        instructions = set_instructions(described, pool)
        shown = [name for name in revisions if name in described.revisions]
        sources = [table for table in model.tables.values() if table.part == "instructions"]
    else:
        instructions = table_instructions(model, pool)
        shown, sources = revisions, declaring_tables(model)
    # On these revisions, a missing instruction means nothing.
    unmodelled = {r: not_modelled(t, r) for r in shown for t in sources if not t.covers(r)}
    names = {name.lower() for own, each in instructions.items() for name in (own, *each.typed)}
    tables = [table_sheet(model, table, names, places) for table in model.tables.values()]
    enums = [*model.enums.values(), *(described.enums.values() if described else ())]
    data = {
        "name": model.name,
        "doc": model.doc,
        "revisions": revisions,
        "aliases": aliases,
        "unmodelled": unmodelled,
        "tables": tables,
        "enums": [enum_sheet(model, enum, tables, places) for enum in enums],
        "matrix": matrix_of(instructions, shown, unmodelled),
        "layouts": list(_layouts(model, described)),
    }
    parts = {"pages": _pages(instructions, Places(model), pool)}
    if described:
        parts["decoder"] = decoder_of(described)
    return render_page(
        "site.html.jinja",
        data | {"places": places.described()},
        model=model,
        settings=[f"{p.name}={spell(p.value)}" for p in model.parameters.values()],
        packed={name: packed(part) for name, part in parts.items()},
    )


def _pages(instructions: Mapping[str, Instruction], places: Places, pool: Pool) -> Data:
    """Return a page for each row of the matrix."""
    pages = [
        {"place": places.number(i.where), "record": i.record, "forms": list(_forms(i, pool))}
        | {"madeBy": places.number(i.made_by)}
        for i in instructions.values()
    ]
    return {"pages": pages, "pool": pool.items, "places": places.described()}


def _forms(instruction: Instruction, pool: Pool) -> Iterator[Data]:
    """Yield each distinct form, with the revisions that it is `on`, and `off` for its features."""
    forms: dict[str, tuple[Data, list[str], list[str]]] = {}
    for name, format_, opcode, revisions, alias, details, optional in instruction.forms:
        form = {"name": name, "format": format_, "opcode": opcode, "alias": alias} | details
        _, on, off = forms.setdefault(repr(form), (form, [], []))
        on += revisions
        off += optional
    for form, on, off in forms.values():
        yield form | {"on": pool.number(on), "off": pool.number(off)}


def _layouts(model: Model, described: InstructionSet | None) -> Iterator[Data]:
    """Yield each shape that a layout takes, with the revisions that use it so."""

    def entry(layout: Layout) -> Data:
        return shape_of(layout) | {"doc": layout.doc, "counter": layout.extra_words}

    if described:
        used = {(form.base, form.layout.name) for form in described.forms()}
        shapes: defaultdict[str, dict[str, Data]] = defaultdict(dict)
        for base in described.bases:
            revisions = [name for name, each in described.revisions.items() if each.base == base]
            for name, layout in described.layouts(base).items():
                if (base, name) in used:
                    shape = shapes[name].setdefault(repr(entry(layout)), entry(layout))
                    shape["on"] = [*shape.get("on", ()), *revisions]
        yield from (shape for name in sorted(shapes) for shape in shapes[name].values())
    yield from map(entry, model.layouts.values())
