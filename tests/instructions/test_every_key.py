"""Each key of an instruction set, and each argument in a syntax, changes the output or is refused.

The grammar and the placeholders are walked, so a new one fails here until it has a case. A case
gives a place in every_key.yaml another value. Names that an author chooses are in brackets.
"""

import re
from pathlib import Path

import pytest

import tablegen
from tablegen.evaluate.instructions import placeholders
from tablegen.site import places
from tablegen.source.instruction_grammar import INSTRUCTION_SET
from tests.support.keys import changed, keys_of, load, output_of, read

BASE = Path(__file__).with_name("every_key.yaml").read_text(encoding="utf-8")
FIELD = ("bits: [2:0, 3]", "signed: true", "scale: 2")
MORE = ("bits: [6:0, 7]", "signed: true", "scale: 2")
WORD = ["bytes: 4", "when: =a == 3", "fixed: {15:8: 1}", *(f"fields[more].{key}" for key in MORE)]
WORDS = ["layouts[Main].trailing[0]", "layouts[Main].since[v2].trailing[0]"]
TRAITS = [
    "name: n",
    "type: t",
    "applies: neg",
    "signed: true",
    "float.bits: 9",
    "float.exponent: 4",
]
FIELDS = ["layouts[Main].fields[b]", "layouts[Main].since[v2].fields[b]"]
IN_PROGRAMS = ("symbols", "operators", "macros")

# By the outputs that must differ. The snapshot repeats most keys, which alone would prove little.
CHANGES = {
    "c python": [
        *(f"{word}.{key}" for word in WORDS for key in WORD),
        *(f"{field}.{key}" for field in FIELDS for key in FIELD),
        *(f"operands[{kind}.{key}" for kind in ("Whole]", "Ruled].rules[0]") for key in TRAITS),
        *"""
        when: false
        include: more.yaml
        module: other
        export: Features
        attributes[cost].default: 2
        attributes[twice].value: =cost + 1
        instructions[2].attributes: {cost: 5}
        instructions[4].from: =Op.second
        annotations[0].name: add
        annotations[0].revisions: bee
        annotations[0].attributes: {cost: 8}
        annotations[0].when: =since_v2
        annotations[1].for: {n: [2]}
        annotations[1].let: {first: 7}
        annotations[1].rows: [[add, =first + n]]
        comments: ["#"]
        byte_order: big
        parcel: 1
        bases[v3].extends: v2
        bases[v3].only: a few
        features[f].implies: g
        features[k].drops: g
        features[k].excludes: f
        features[k].bases: v1
        registers[r].needs: {f: [3]}
        features[g].revisions: bee
        revisions[1].name: bug
        revisions[1].base: v1
        revisions[1].like: ant
        revisions[1].features: g
        revisions[1].number: 3
        revisions[1].when: false
        revisions[2].for: {n: [2]}
        revisions[2].let: {tag: x}
        revisions[2].rows: [['="dog" + tag', =n + 5]]
        registers[r].names: '=[f"x{n}" for n in range(17)]'
        registers[r].other_names: {sp: 1}
        registers[r].range: "r[{first}:{last}]"
        registers[r].bank: 8
        registers[q].parts: {.h: 7:5}
        registers[h].part_of: d
        registers[h].bits: 2:0
        registers[h].clears: true
        operands[Named].operation: add
        operands[Chosen].rules[0].operation: add
        instructions[1].falls_through: false
        context[page].width: 2
        lengths[0].when: =parcel[1]
        lengths[0].bytes: 6
        layouts[Main].banks: {a: =2 * page}
        layouts[Main].since[v2].banks: {a: =2 * page}
        instructions[1].sets_context: {page: 1}
        layouts[Main].extends: [Plain, Marked]
        layouts[Main].bytes: 4
        layouts[Main].fixed: {8: 1}
        layouts[Main].should_be: {8: 1}
        layouts[Main].since[v2].should_be: {8: 1}
        layouts[Main].since[v2].extends: Marked
        layouts[Main].since[v2].bytes: 4
        layouts[Main].since[v2].fixed: {8: 1}
        operands[Source].defaults: {word: y}
        operands[Source].let: {low: =code < 4}
        operands[Source].modifier: true
        operands[Source].expected: a source
        operands[Source].accept: [" none"]
        operands[Source].rules[0].when: =low and code < 2
        operands[Source].rules[0].syntax: " {r(code)}"
        operands[Source].rules[0].accept: [" p{code}"]
        operands[Source].rules[0].parse: false
        operands[Short].syntax: "#{a}"
        operands[Listed].rules[0].names: {2: one}
        instructions[1].parse: false
        aliases[0].parse: false
        instructions[1].name: sub
        instructions[1].suffix: .w
        instructions[1].other_names: plus
        instructions[2].layout: Main
        instructions[1].fixed: {op: 9}
        instructions[1].when: =since_v2
        instructions[1].require: =a != 0
        instructions[1].syntax: "{b}, {a}"
        instructions[1].needs: f
        instructions[1].reads: r1
        instructions[1].writes: r1
        instructions[1].effects: load
        instructions[1].slot: true
        instructions[2].ignored: {b: 1}
        instructions[2].unshown: ignored
        instructions[3].for: {n: [1]}
        instructions[3].let: {first: 5}
        instructions[3].rows: [[many, 1]]
        aliases[0].name: not
        aliases[0].suffix: .w
        aliases[0].other_names: minus
        aliases[0].of: add
        aliases[0].fixed: {b: 2}
        aliases[0].when: =since_v2
        aliases[0].require: =a != 0
        aliases[0].syntax: "#{a}"
        aliases[0].needs: f
        aliases[0].print: true
        aliases[1].for: {n: [3]}
        aliases[1].let: {first: 2}
        aliases[1].rows: [[inc, 1]]
        instructions[1].obeys: few
        operands[Either].all_or_none: alike
        operands[Picked].rules[0].all_or_none: alike
        restrictions[3].name: few
        restrictions[3].when: =since_v2
        restrictions[0].message: too many
        restrictions[0].only_if: =a != 0
        restrictions[0].of: a
        restrictions[0].access: w
        restrictions[0].among: r1
        restrictions[0].trailing: true
        restrictions[0].implicit: d
        restrictions[0].at_most: 0
        restrictions[1].modulo: 2
        restrictions[1].or_same: true
        restrictions[4].for: {n: [2]}
        restrictions[4].let: {first: 2}
        restrictions[4].rows: [[many, =first - n]]
        optional_commas: true
        register_lists: true
        synonyms: {those: this}
        """.strip().split("\n        "),
    ],
    "site": """
        layouts[Main].fields[b].doc: Said.
        layouts[Main].since[v2].fields[b].doc: Said.
        layouts[Main].trailing[0].fields[more].doc: Said.
        layouts[Main].since[v2].trailing[0].fields[more].doc: Said.
        operands[Source].rules[0].listed: false
        instructions[1].doc: Said.
        instructions[1].family: Sums
        instructions[1].format: Other
        instructions[1].signature: two
        instructions[1].identity: plus
        instructions[1].example: {a: 9}
    """.strip().split("\n        "),
    "c": ["attributes[cost].doc: Said.", "attributes[cost].type: u16"],
    "json": [
        "elf_machine: 83",
        "elf_mask: 3",
        "revisions[1].elf_class: 32",
        "revisions[1].elf_flags: 1",
        "parcel_order: big",
        *("nop: main", "relative_labels: true", "late_number: '#{}'", "passed_over: {.a: .b}"),
        *(f"{key}[0].name: other" for key in IN_PROGRAMS),
        *(f"{key}[0].when: false" for key in IN_PROGRAMS),
        *(f"{key}[1].for: {{n: [2]}}" for key in IN_PROGRAMS),
        *(f"{key}[1].let: {{first: 2}}" for key in IN_PROGRAMS),
        *(f"{key}[1].rows: [[other, =str(first + n)]]" for key in IN_PROGRAMS[1:]),
        *("symbols[1].rows: [[C, =first + n]]", "symbols[0].value: 2", "symbols[0].revisions: ant"),
        *("operators[0].args: y", "operators[0].if: x", "operators[0].value: x"),
        *("macros[0].syntax: now", "macros[0].with: {x: '1'}", "macros[0].if: '1'"),
        *("macros[0].needs: f", "macros[0].lines: main"),
    ],
}
CASES = {case: kinds.split() for kinds, cases in CHANGES.items() for case in cases}
REFUSED = {
    "firm: [h]": "unknown feature",
    "replaceable: perhaps": "must be true or false",
    "name: 9lives": "must be ASCII letters",
    "revisions[2].columns: [name, numbr]": "nothing reads the column 'numbr'",
    "instructions[3].columns: [step, name]": "unsupported operand",
    "aliases[1].columns: [step, name]": "unsupported operand",
    "instructions[1].special_case_of: part": "shares no bytes with what it is a special case of",
    "annotations[1].columns: [name, cots]": "nothing reads the column 'cots'",
    "restrictions[0].apart: true": "a restriction has one of",
    "restrictions[0].all_or_none: true": "a restriction has one of",
    "restrictions[4].columns: [name, at_mots]": "a restriction has one of",
    "symbols[1].columns: [name, valeu]": "a symbol needs a 'value'",
    "operators[1].columns: [name, valeu]": "nothing reads the column 'valeu'",
    "macros[1].columns: [name, linse]": "nothing reads the column 'linse'",
    "instructions[5].weak: false": "can be both",
    "aliases[0].layout: Main": "this alias can never be reached",
    "operands[Source].fields: [code, other]": "wrong arguments",
    "operands[Source].args: [word, other]": "wrong arguments",
}
# By the name under which `explain` shows them.
EXPLAINED = {
    "features[f].doc": "f",
    "registers[r].doc": "r",
    "layouts[Main].doc": "Main",
    "operands[Source].doc": "Source",
    "aliases[0].doc": "neg",
}
# These are for whoever reads the definitions.
COMMENTS = [
    "doc",
    "bases[v1].doc",
    "revisions[1].doc",
    *(f"{key}[0].doc" for key in ("annotations", "restrictions", *IN_PROGRAMS)),
    "context[page].doc",
    "lengths[0].doc",
    "layouts[Main].since[v2].doc",
    "operands[Source].rules[0].doc",
    *(f"{word}.doc" for word in WORDS),
]


@pytest.fixture(scope="module", autouse=True)
def before(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("keys"))
        # The site quotes the source, which differs whether or not a key has an effect.
        patch.setattr(places, "_excerpt", lambda *_: "")
        Path("more.yaml").write_text("instruction_set: {features: {h: More.}}")
        model = load(read(BASE))
        yield {kind: output_of(model, kind) for kind in ("c", "python", "json", "site")}


def with_case(case):
    return changed(BASE, f"instruction_set.{case}")


def test_every_key_has_a_case():
    paths = (case.partition(": ")[0] for case in (*CASES, *REFUSED, *EXPLAINED, *COMMENTS))
    assert {re.sub(r"\[\w+\]", "", path) for path in paths} == set(keys_of(INSTRUCTION_SET))


@pytest.mark.parametrize("case", CASES)
def test_a_key_changes_the_output(case, before):
    model = with_case(case)
    assert [kind for kind in CASES[case] if output_of(model, kind) == before[kind]] == []


@pytest.mark.parametrize("case", REFUSED)
def test_a_key_decides_what_is_refused(case):
    with pytest.raises(tablegen.TablegenError, match=re.escape(REFUSED[case])):
        with_case(case)


@pytest.mark.parametrize("path", EXPLAINED)
def test_a_doc_is_explained(path, command):
    with_case(f"{path}: Said.")
    status, output, _ = command("explain", "in.yaml", EXPLAINED[path])
    assert (status, "Said." in output) == (0, True)


@pytest.mark.parametrize("path", COMMENTS)
def test_a_comment_changes_nothing(path, before):
    assert output_of(with_case(f"{path}: Said."), "python") == before["python"]


# Each call has all the arguments that it can take. `a|b` is an argument, and another value for it.
CALLS = [
    "r(first=a|b; count=1|2; suffix=''|'.h'; implicit=false|true; any=false|true)",
    "constant(value=1|2; text='one'|'uno')",
    "effect(name='load'|'store')",
    "signed(field=a|b)",
    "float(field=1|2; exponent=2|3; exact=false|true; bits=8|9)",
    "target(field=a|b; scale=1|2; plus=0|4; absolute=false|true; signed=true|false;"
    " address_bits=64|16; align=1|4)",
]


def split(call):
    name, arguments = re.fullmatch(r"(\w+)\((.*)\)", call).groups()
    return name, {k: v.split("|") for k, v in (a.split("=") for a in arguments.split("; "))}


def with_call(name, arguments):
    call = f"{{{name}({', '.join(f'{key}={value}' for key, value in arguments.items())})}}"
    document = read(BASE)
    section = document["instruction_set"]
    section["layouts"]["Long"] = {"bytes": 4, "fields": {"op": "15:8", "a": "23:16", "b": "31:24"}}
    rule = {"syntax": "x", "accept": call} if name == "float" else {"syntax": f"x {call}"}
    section["operands"]["Called"] = rule
    called = {"name": "call", "layout": "Long", "fixed": {"op": 255}, "syntax": "{a}, {b} {Called}"}
    section["instructions"].append(called)
    return output_of(load(document), "python")


def test_every_placeholder_has_a_case():
    parameters = {"r": placeholders._REGISTER, **placeholders.BUILT_INS}
    cases = {name: list(arguments) for name, arguments in map(split, CALLS)}
    assert cases == {name: list(arguments) for name, arguments in parameters.items()}


@pytest.mark.parametrize("call", CALLS)
def test_each_argument_counts_and_no_other_is_taken(call):
    name, pairs = split(call)
    given = {key: first for key, (first, _) in pairs.items()}
    output = with_call(name, given)
    same = [key for key in pairs if with_call(name, given | {key: pairs[key][1]}) == output]
    assert same == []
    with pytest.raises(tablegen.TablegenError, match="wrong arguments"):
        with_call(name, given | {"other": "1"})
