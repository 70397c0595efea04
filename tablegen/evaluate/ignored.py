"""Keys that are allowed where they stand, and that something else leaves without effect.

Each rule reads declarations that are known to be valid, and yields the keys that it finds.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tablegen.evaluate.blocks import ListedRecords
from tablegen.evaluate.declarations import Declarations
from tablegen.expressions.scopes import TypedScope
from tablegen.model.types import bare, is_text
from tablegen.source.nodes import MapNode, Scalar, walk

_OF_A_TABLE = ("lookup", "row", "guard", "group", "revision", "covers")
_IN_A_SET = "nothing is generated from a file that an instruction set includes"
_OUT_OF_THE_SET = "remove it, or name the file in the 'include' outside 'instruction_set'"


class _Ignored(NamedTuple):
    key: Scalar
    reason: str
    advice: str
    effect: str = "has no effect"


def warn_of_ignored(declared: Declarations) -> None:
    """Warn of each, unless an anchor also takes it to a place where it does have an effect."""
    found = [each for rule in _RULES for each in rule(declared)]
    if not found:
        return
    maps = (node for node in walk(declared.document) if isinstance(node, MapNode))
    in_effect = Counter(key for each in maps for key in each.keys.values())
    in_effect.subtract(each.key for each in found)
    for key, reason, advice, effect in found:
        if in_effect[key] <= 0:
            message = f"'{key.text}' {effect}: {reason}"
            declared.evaluator.warnings.add(message, key.where, advice)


def _given(body: MapNode, keys: Iterable[str]) -> list[Scalar]:
    """Return those of `keys` that are there. `revision: null` asks for nothing."""
    return [body.keys[key] for key in keys if key in body and not body[key].is_null]


def _functions_without_tables(declared: Declarations) -> Iterator[_Ignored]:
    for name, function in declared.functions.items():
        body = function.declaration
        keys = _given(body, [*_OF_A_TABLE, "export"] if body.flag("export") else _OF_A_TABLE)
        for key in keys if function.exists() else ():
            if declared.outer:
                yield _Ignored(key, _IN_A_SET, _OUT_OF_THE_SET)
            elif body.flag("internal"):
                yield _Ignored(key, f"{name} is internal", "remove it, or 'internal'")
            elif not function.is_finite():
                advice = "give it 'returns', and its arguments 'in' or types with few values"
                yield _Ignored(key, f"{name} is not finite, so it is not a table", advice)


def _enums_without_code(declared: Declarations) -> Iterator[_Ignored]:
    for enum in declared.enums.values() if declared.outer else ():
        for key in _given(enum.declaration, ("prefix", "guard")):
            yield _Ignored(key, _IN_A_SET, _OUT_OF_THE_SET)


def _unexported_yet_listed(declared: Declarations) -> Iterator[_Ignored]:
    tables = declared.tables.of_classes | declared.tables.of_functions
    listed: dict[str, Scalar] = {}
    for module, body in declared.document.declarations("outputs"):
        # To export a table under a condition, or from another file, is to overrule it on purpose.
        if "template" not in body and "when" not in body:
            listed |= {name.text: module for name in body.scalars("tables")}
    for name, module in listed.items():
        table = tables[name].declaration if name in tables else None
        if table and table.file is module.file and not table.flag("export", True):
            reason = f"the module {module.text} lists {name}"
            yield _Ignored(table.keys["export"], reason, "remove one or the other")


def _keys_without_text(declared: Declarations) -> Iterator[_Ignored]:
    for table in declared.tables.of_classes.values():
        for index in table.table().indices if table.exists() else ():
            if index.ignore_case and not any(is_text(bare(field.type)) for field in index.key):
                key = table.declaration.map("indices").map(index.name).keys["ignore_case"]
                advice = "remove it; to find a member by its name, key on a 'string' that holds it"
                yield _Ignored(key, f"no column in the key of {index.name} is text", advice)


def _replaced_defaults(declared: Declarations) -> Iterator[_Ignored]:
    for _, body in declared.document.declarations("classes"):
        for name, field in body.declarations("fields"):
            if "default" in field and name.text in body.map("defaults"):
                reason = f"the class has '{name.text}' under 'defaults' too"
                yield _Ignored(field.keys["default"], reason, "remove one or the other")


def _values_that_no_row_takes(declared: Declarations) -> Iterator[_Ignored]:
    for block in declared.blocks:
        if not isinstance(block, ListedRecords):
            continue
        for key in block.overridden():
            if block.size:
                yield _Ignored(key, "every row gives its own", "remove it, or omit it in a row")
            elif key.text == "name":
                yield _Ignored(key, "'rows' is empty", "for one record, remove 'rows'")


def _unused_locals(declared: Declarations) -> Iterator[_Ignored]:
    document, sites = declared.document, declared.evaluator.globals.sites
    read = {
        site.scope.origins.lets.get(key)
        for site in sites
        if isinstance(site.scope, TypedScope) and site.scope.origins.lets
        for key in site.keys
    }

    def unread(body: MapNode, but: Iterable[Scalar] = ()) -> Iterator[_Ignored]:
        for name, key in body.map("let").keys.items():
            if body.map("let")[name] not in read and key not in but:
                yield _Ignored(key, "nothing reads this 'let'", "use it, or remove it")

    for _, body in document.declarations("expand"):
        fields = declared.records[body.text("class")].of.fields()
        # Without a default, a field that is not set is an error.
        unset = [
            key
            for name, key in (body.map("for").keys | body.map("let").keys).items()
            if name in fields and not (name in body.map("set") or fields[name].derived)
            if name != "name" or "name" not in body
        ]
        for key in unset:
            advice = f"add '{key.text}: ={key.text}' to 'set', or give this another name"
            yield _Ignored(key, "only 'set' does", advice, "does not fill the field of that name")
        yield from unread(body, but=unset)
    # A function that is left out need not compile, so what it reads is not known.
    functions = declared.evaluator.existing(document, "functions")
    for _, body in (*functions, *document.declarations("checks")):
        yield from unread(body)


def _layout_keys(declared: Declarations) -> Iterator[_Ignored]:
    layouts = [body for _, body in declared.layouts.section]
    fields = [field for body in layouts for field in body.declarations("fields")]
    for body in layouts:
        # A layout that is only extended may leave the field to those that extend it.
        counter = body.text("extra_words")
        if counter and all(name.text != counter for name, _ in fields):
            reason = f"no layout has a field '{counter}'"
            yield _Ignored(body.keys["extra_words"], reason, "name the field that counts the words")
    for name, field in fields:
        for key in () if field.items("bits") else _given(field, ("signed", "scale")):
            reason = f"without 'bits', the field '{name.text}' is removed"
            yield _Ignored(key, reason, "to change the field, give its bits again")


def _computed_files(declared: Declarations) -> Iterator[_Ignored]:
    for _, body in declared.document.declarations("outputs"):
        if "file" in body and body.scalar("file").is_expression:
            advice = "write an output for each file, with a 'when'"
            reason = "the file gets this very name"
            yield _Ignored(body.keys["file"], reason, advice, "is not read as an expression")


_RULES: tuple[Callable[[Declarations], Iterator[_Ignored]], ...] = (
    _functions_without_tables,
    _enums_without_code,
    _unexported_yet_listed,
    _keys_without_text,
    _replaced_defaults,
    _values_that_no_row_takes,
    _unused_locals,
    _layout_keys,
    _computed_files,
)
