"""Writes the blocks of `instructions` and `aliases`, whose rows read like a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablegen.importer.instructions.dags import listed
from tablegen.importer.instructions.effects import EffectReader
from tablegen.importer.instructions.formulas import conditions
from tablegen.importer.instructions.rules import (
    BitLimit,
    LearntKind,
    LearntRule,
    Needs,
    TextPart,
    WordField,
    read_bits,
)
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.syntaxes import (
    OPCODE,
    SyntaxWriter,
    expressions,
    feature_tests,
    renamed,
    tests_of,
)
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.importer.yaml_text import aligned, flow, flow_map, plain_text, scalar
from tablegen.limits import TABLE_BITS
from tablegen.model.instructions.forms import UNREAD
from tablegen.text import printable

Source = Study | LearntKind | tuple[Study, LearntRule]
_Keys = dict[str, str]


class SpeltLine(NamedTuple):
    """A line of YAML, and what is to blame if a build finds a mistake in it."""

    text: str
    sources: Sequence[Source] = ()


class _BlockRow(NamedTuple):
    source: Source
    cells: Sequence[str]
    more: _Keys
    note: str = ""


def opcode_field(study: Study) -> WordField:
    """Return all its fixed bits, as one field."""
    size, mask, _ = study.instruction.pattern
    return WordField(OPCODE, tuple(range(8 * size))).within(mask)


class BlockWriter:
    """Writes the blocks of one target."""

    def __init__(self, target: LlvmTarget, syntaxes: SyntaxWriter) -> None:
        self._target, self._syntaxes = target, syntaxes
        self._effects = EffectReader(target.records)

    def instructions(self, layout: str, studies: Sequence[Study]) -> Iterator[SpeltLine]:
        """Yield the block of one layout. What all its rows share is said once."""
        each = [{**self._text_keys(study), **self._fact_keys(study)} for study in studies]
        shared = {key: v for key, v in each[0].items() if all(e.get(key) == v for e in each)}
        columns = [] if "syntax" in shared else ["syntax"]
        rows = [
            _BlockRow(
                study,
                [plain_text(study.mnemonic), _opcode(study), *(keys[key] for key in columns)],
                {key: value for key, value in keys.items() if key not in (*shared, *columns)},
                _note(study),
            )
            for study, keys in zip(studies, each, strict=True)
        ]
        return _block({"layout": layout, **shared}, ["name", OPCODE, *columns], rows, studies)

    def _text_keys(self, study: Study) -> _Keys:
        if not study.rules:
            return {"syntax": scalar(UNREAD), "parse": "false"}
        fields, own = renamed(study.instruction.fields), study.rules[-1]
        word, rest = _first_word(own.parts or ())
        syntax, required = self._syntaxes.syntax(fields, own, rest, marks=True), []
        for rule in (rule for rule in study.rules if rule.parts is None):
            if opposite := _opposite(fields, rule):
                required += opposite
            else:
                tests = [*tests_of(fields, rule), *feature_tests(rule.needs)]
                syntax += f"{{null if {_all_of(tests)} else ''}}"
        if own.target:
            field, scale, plus = own.target
            arguments = [each.name for each in fields if each.bits == field.bits]
            arguments += [f"scale={scale}"] if scale != 1 else []
            arguments += [f"plus={plus}"] if plus else []
            syntax += f"{{target({', '.join(arguments)})}}"
        keys = {"syntax": plain_text(syntax)}
        if suffix := self._syntaxes.syntax(fields, own, word[1:], marks=False):
            keys["suffix"] = plain_text(suffix)
        if required:
            keys["require"] = expressions(required)
        if unshown := [field for field in fields if field.mask & ~read_bits(own)]:
            keys["ignored"] = flow_map({each.name: each.get(study.should_be) for each in unshown})
        return keys if own.parse else {**keys, "parse": "false"}

    def _fact_keys(self, study: Study) -> _Keys:
        record, implicit = study.instruction.record, self._syntaxes.registers.implicit
        effects = self._effects.of(record, self._target.lookalikes.get(study, ()))
        lists = {
            "needs": _clauses(study.needs),
            "special_case_of": sorted({each.mnemonic for each in study.beats if not each.left_out}),
            "reads": implicit(listed(record, "Uses")),
            "writes": implicit(listed(record, "Defs")),
            "effects": effects,
        }
        keys = {key: flow([*map(plain_text, names)]) for key, names in lists.items() if names}
        # Only a return is taken not to fall through.
        if {"branch", "return"} & {*effects} and record.flag("isBarrier") != ("return" in effects):
            keys["falls_through"] = "false" if record.flag("isBarrier") else "true"
        return {**keys, "slot": "true"} if study.left_out else keys

    def aliases(self, layout: str, study: Study) -> Iterable[SpeltLine]:
        if not (rules := [rule for rule in study.rules[:-1] if rule.parts is not None]):
            return ()
        fields, always = renamed(study.instruction.fields), all(rule.always for rule in rules)
        rows = []
        for rule in rules:
            word, rest = _first_word(rule.parts or ())
            syntax = self._syntaxes.syntax(fields, rule, rest, marks=False)
            more = {"needs": flow([*map(scalar, _clauses(rule.needs))])} if rule.needs else {}
            if rule.always and not always:
                more["print"] = "always"
            for own, keys in _printed_and_parsed(study, rule):
                cells = (
                    plain_text(str(word[0])),
                    plain_text(syntax),
                    expressions(tests_of(fields, own)),
                )
                rows.append(_BlockRow((study, rule), cells, {**more, **keys}))
        head = {
            "of": f"{plain_text(study.mnemonic)}  # {study.name}",
            "layout": layout,
            "fixed": flow_map({OPCODE: _opcode(study)}),
            "print": "always" if always else "true",
        }
        return _block(head, ["name", "syntax", "require"], rows, [study])


def _printed_and_parsed(study: Study, alias: LearntRule) -> list[tuple[LearntRule, _Keys]]:
    """Return an alias, or two if the parser must choose bits that its text leaves open."""
    own = study.rules[-1]
    open_ = read_bits(own) & ~read_bits(alias)
    if alias.parse and not open_:
        # Without the key, an alias is as its instruction.
        return [(alias, {} if own.parse or alias.assembled is None else {"parse": "true"})]
    if not alias.parse or alias.assembled is None:
        return [(alias, {"parse": "false"})]
    masks = filter(None, (field.mask & open_ for field in study.instruction.fields))
    pins = (BitLimit(mask, frozenset([alias.assembled & mask])) for mask in masks)
    pinned = replace(alias, limits=(*alias.limits, *pins))
    if open_.bit_count() == 1 and own.text(alias.assembled ^ open_, frozenset()) is None:
        return [(pinned, {})]
    return [(alias, {"parse": "false"}), (pinned, {"print": "false"})]


def _block(
    keys: Mapping[str, str],
    columns: Sequence[str],
    rows: Sequence[_BlockRow],
    studies: Sequence[Study],
) -> Iterator[SpeltLine]:
    head = [
        *(f"{key}: {value}" for key, value in keys.items()),
        f"columns: {flow(columns)}",
        "rows:",
    ]
    yield from (SpeltLine(f"{'  ' if at else '- '}{line}", studies) for at, line in enumerate(head))
    cells = [[f"{cell}," for cell in own] for own in zip(*(row.cells for row in rows), strict=True)]
    texts = aligned([*cells, [flow_map(row.more) if row.more else "" for row in rows]])
    notes = [f" # {row.note}" if row.note else "" for row in rows]
    lines = aligned([[f"    - [{text.removesuffix(',')}]" for text in texts], notes])
    yield from (SpeltLine(line, [row.source]) for line, row in zip(lines, rows, strict=True))


def _note(study: Study) -> str:
    if study.left_out:
        return f"{study.name} is only in the tables: {study.left_out}"
    return f"{study.name} is unread: {printable(study.problem)}" if study.problem else study.name


def _opcode(study: Study) -> str:
    field = opcode_field(study)
    return f"0x{field.get(study.instruction.pattern.value):0{(len(field.bits) + 3) // 4}X}"


def _clauses(needs: Needs) -> list[str]:
    return ["|".join(clause) for clause in needs]


def _first_word(parts: Sequence[TextPart]) -> tuple[list[TextPart], list[TextPart]]:
    """Split the parts of a text at its first space."""
    for at, part in enumerate(parts):
        if isinstance(part, str) and " " in part:
            before, _, after = part.partition(" ")
            return [*parts[:at], before], [after, *parts[at + 1 :]]
    return list(parts), []


def _all_of(tests: Sequence[str]) -> str:
    return " and ".join(f"({test})" if " or " in test else test for test in tests) or "true"


def _opposite(fields: Sequence[WordField], rule: LearntRule) -> list[str]:
    """Return conditions that hold outside a rule, if a `require` can state them."""
    if len(rule.limits) != 1 or rule.needs or rule.limits[0].mask.bit_count() > TABLE_BITS:
        return []
    [limit], tests = rule.limits, tests_of(fields, rule)
    is_equation = len(tests) == 1 and " == " in tests[0] and " or " not in tests[0]
    negated = tests[0].replace(" == ", " != ") if is_equation else f"not ({_all_of(tests)})"
    listed_ = conditions(fields, limit._replace(inside=not limit.inside))
    return min(listed_, [negated], key=lambda each: len("".join(each)))
