"""Lowers the rows of a table that has an `encoding` to forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import Mistakes, TablegenError, UnplacedError, error, gather_each
from tablegen.evaluate.classes import SELF, field_key
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.instructions.layouts import check_value
from tablegen.evaluate.instructions.overlaps import OverlapSearch, covers, ranks_of
from tablegen.evaluate.set_values import ReadSet
from tablegen.expressions.values import Map, Record, plain
from tablegen.model.instructions.forms import Form, placed_fields, plain_form
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import (
    CODE,
    EMPTY,
    FEATURES_AT,
    ILLEGAL,
    Choice,
    Syntax,
    Trees,
    bits_in,
    can_refuse,
    deposit,
    extract,
    refuses,
    shown_under,
)
from tablegen.model.tables import rows_by_revision
from tablegen.source.nodes import MapNode

_ADVICE = (
    "if that is meant, make one an alias, or give the encoding a 'special_case_of':"
    " a field in which the narrower names the other"
)


def lower(
    table: m.Table,
    encoding: MapNode,
    column: Callable[[str], Sequence[Any]],
    layouts: Mapping[str, m.Layout],
    read_set: ReadSet,
    evaluator: Evaluator,
) -> list[Form]:
    """Return the form of each row. `column` gives a field of the class, in the rows' order."""
    records = column(SELF)

    def cells(key: str) -> Sequence[Any]:
        return column(field_key(encoding.text(key))) if key in encoding else [None] * len(records)

    @cache  # Revisions repeat instructions.
    def shape(name: str, fixed: Map) -> Form:
        layout = layouts[name]
        for field, value in fixed.items():
            check_value(field, value, name, placed_fields(layout), layout.size)
        return plain_form("", layout, plain(fixed), encoding.where)

    def form(record: Record, layout: str, fixed: Map, alias: bool, base: str | None) -> Form:
        try:
            if base is None:
                made = shape(str(layout), fixed)
                return replace(made, name=str(record), where=record.where, slot=bool(alias))
            if (base, layout, fixed) not in of_set:
                raise UnplacedError(f"the instruction set has no such form on the base '{base}'")
            made = of_set[base, layout, fixed]
            return replace(made, slot=made.slot or bool(alias))
        except UnplacedError as mistake:
            raise mistake.at(record.where, *record.notes()) from None

    of_set = dict(_with_every_feature(read_set() if "base" in encoding else None))
    rows = zip(records, *map(cells, ("layout", "fixed", "alias", "base")), strict=True)
    forms = gather_each(lambda row: form(*row), rows)
    own = {f: r for f, r, base in zip(forms, records, cells("base"), strict=True) if base is None}
    generals = _generals(own, table.of or "", encoding.text("special_case_of"))
    by_revision = {
        name: tuple(forms[at] for at in places if forms[at] in own and not forms[at].slot)
        for name, places in rows_by_revision(table).items()
    }
    _check_overlaps(by_revision, own, generals, OverlapSearch(evaluator.budget))
    ranks = ranks_of(generals)
    return [replace(form, rank=ranks[form]) if form in ranks else form for form in forms]


def _with_every_feature(instructions: InstructionSet | None) -> Iterator[tuple[object, Form]]:
    """Yield the forms of a set, as a table has them: below the ranks of its own rows."""
    if instructions is None:
        return
    forms, rules = (
        [form for form in instructions.forms() if not form.of],
        instructions.feature_rules(),
    )
    fullest = {base: instructions.feature_mask(rules.fullest(base)) for base in instructions.bases}
    below, trees = 1 + max((form.rank for form in forms), default=0), Trees()

    @cache
    def legality(node: Syntax, features: int) -> Syntax:
        """Return a tree without text or features, which reads just the bits that can be illegal."""
        if not can_refuse(node):
            return EMPTY
        below = partial(legality, features=features)
        if type(node) is not Choice:
            return trees.series(map(below, shown_under(node))) if node.mask else ILLEGAL
        bits = bits_in(node.mask & CODE)
        if len(bits) <= limits.TABLE_BITS:
            words = (deposit(value, bits) | features for value in range(1 << len(bits)))
            return trees.table(bits, [ILLEGAL if refuses(node, -1, w) else EMPTY for w in words])
        if max(node.bits) < FEATURES_AT:
            return trees.rebuilt(node, node.bits, below)
        bits = tuple(bit for bit in node.bits if bit < FEATURES_AT)
        words = (deposit(value, bits) | features for value in range(1 << len(bits)))
        return trees.table(bits, [below(node.pick(extract(word, node.bits))) for word in words])

    for form in reversed(forms):
        features = fullest[form.base]
        tree = legality(form.syntax, features)
        is_off = (form.bits ^ features) & form.mask & ~CODE or tree is ILLEGAL
        alone = replace(form, mask=form.mask & CODE, bits=form.bits & CODE, rank=form.rank - below)
        key = form.base, form.layout.name, Map(form.fixed)
        yield key, replace(alone, syntax=tree, slot=form.slot or bool(is_off))


def _check_overlaps(
    by_revision: Mapping[str, tuple[Form, ...]],
    records: Mapping[Form, Record],
    generals: Mapping[Form, set[Form]],
    search: OverlapSearch,
) -> None:
    """Refuse each overlap that is not declared, and a row that is left with no bytes."""
    reached, beaten = set[Form](), dict[Form, None]()
    distinct: dict[tuple[Form, ...], str] = {}
    for revision, forms in by_revision.items():
        distinct.setdefault(forms, revision)
    for forms, revision in distinct.items():
        winners: defaultdict[Form, list[Form]] = defaultdict(list)
        for pair in search.pairs(forms):
            one, other = sorted(pair, key=lambda form: _declared(records[form]))
            if other in generals.get(one, ()):
                winners[other].append(one)
            elif one in generals.get(other, ()):
                winners[one].append(other)
            else:
                notes = dict.fromkeys([*records[other].notes(), *records[one].origins()])
                search.clash(one, other, revision, *notes, _ADVICE)
        reached.update(f for f in forms if f not in winners or not covers(winners[f], f))
        beaten |= dict.fromkeys(winners)
    for form in (form for form in beaten if form not in reached):
        message = f"{form.name} can never be decoded: its special cases take all its bytes"
        note = "'special_case_of' goes on the narrower instruction"
        search.mistakes.keep(_blame(records[form], message, note))
    search.mistakes.raise_any()


def _generals(records: Mapping[Form, Record], of: str, field: str) -> dict[Form, set[Form]]:
    """Return the forms that each is a special case of, however indirectly."""
    form_of = {_identity(record): form for form, record in records.items()}
    mistakes, generals = Mistakes(), {}
    for form, record in records.items() if field else ():
        pending = _records_in(record[field])
        for named in pending:
            if not form.agrees_with(form_of.get(_identity(named), form)):
                message = f"{record} shares no bytes with {named}, so it is no special case of it"
                mistakes.keep(_blame(record, message))
        # The chain may lead through records that the table's filter leaves out.
        found = set()
        while pending:
            if _identity(general := pending.pop()) not in found:
                found.add(_identity(general))
                if of in general.source.lineage():
                    pending += _records_in(general[field])
        if _identity(record) in found:
            mistakes.keep(_blame(record, f"{record} is a special case of itself"))
        elif found:
            generals[form] = {form_of[each] for each in found if each in form_of}
    mistakes.raise_any()
    return generals


def _blame(record: Record, message: str, *notes: str) -> TablegenError:
    return error(message, record.where, *record.notes(), *notes)


def _identity(record: Record) -> tuple[int, int]:
    return id(record.source), record.position  # Records need no names.


def _declared(record: Record) -> tuple[str, int, int]:
    return record.where.file.path, record.where.line, record.position


def _records_in(value: Any) -> list[Record]:
    if isinstance(value, Record):
        return [value]
    return [record for item in value or () for record in _records_in(item)]
