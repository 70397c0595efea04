"""Each key of the language, and each argument of a built-in, changes the output or is refused.

The grammar and the built-ins are walked, so a new one fails here until it has a case. A case gives
a place in every_key.yaml another value. Names that an author chooses are in brackets.
"""

import json
import re
from pathlib import Path

import pytest

import tablegen
from tablegen.diagnostics import Warnings
from tablegen.evaluate.declarations import Declarations
from tablegen.expressions import builtins
from tablegen.expressions.budget import Budget
from tablegen.expressions.translator import KEYWORDS
from tablegen.site import places
from tablegen.source.grammar import DOCUMENT
from tablegen.source.sources import read_sources
from tests.support.keys import changed, keys_of, load, output_of, read

BASE = Path(__file__).with_name("every_key.yaml").read_text(encoding="utf-8")
FILES = {"one.jinja": "", "two.jinja": "\ntwo", "more.yaml": "tables: {More: {of: Other}}"}

# By the outputs that must differ. The snapshot repeats most keys, which alone would prove little.
CHANGES = {
    "c python": """
        package: other
        include: more.yaml
        parameters[release].default: 1
        constants[WIDEST].value: 1
        constants[WIDEST].doc: Said.
        enums[Unit].members[MEM].value: 5
        enums[Unit].members[MEM].when: false
        enums[Access].flags[WRITE].value: 4
        enums[Access].flags[WRITE].when: false
        enums[Unit].when: false
        enums[Unit].doc: Said.
        classes[Memory].extends: Slow
        classes[Op].fields[cycles].default: 2
        classes[Op].fields[twice].value: 0
        classes[Op].fields[opcode].doc: Said.
        classes[Memory].defaults: {cycles: 2}
        classes[Memory].when: false
        classes[Op].enum.value: opcode
        classes[Op].enum.name: Code
        records[2].class: Slow
        records[2].name: store
        records[2].set: {opcode: 0}
        records[2].when: false
        records[1].columns: [name, cycles, opcode]
        records[1].rows: [[add, 2, 5]]
        expand[sizes].class: Other
        expand[sizes].for: {n: [1]}
        expand[sizes].let: {bits: =n}
        expand[sizes].name: =f"w{n}"
        expand[sizes].set: {size: =bits + 1}
        expand[sizes].when: false
        functions[Cost].args[words].in: [1]
        functions[Cost].returns[cycles].doc: Said.
        functions[Cost].let: {slow: 7}
        functions[Cost].rules[0].when: =core == big
        functions[Cost].rules[0].value: {cycles: =slow + 1}
        functions[Cost].lookup: getCost
        functions[Cost].row: Price
        functions[Cost].when: false
        functions[Cost].doc: Said.
        functions[Width].value: 8
        functions[Width].filter: =core == big
        functions[Width].export: false
        functions[Flag].internal: true
        tables[Variants].of: Other
        tables[Variants].filter: =size > 8
        tables[Variants].export: false
        tables[Variants].when: false
        tables[Variants].row: Size
        tables[Variants].doc: Said.
        tables[Ops].order: [opcode]
        tables[Ops].revision: null
        tables[Ops].fields[3].name: long
        tables[Ops].fields[3].from: cycles
        tables[Ops].fields[3].when: false
        tables[Ops].fields[3].doc: Said.
        tables[Ops].indices[getOp].key: [opcode]
        tables[Ops].indices[getOp].match: all
        tables[Ops].indices[getOp].ignore_case: true
        tables[Ops].indices[getOp].when: false
        tables[Ops].indices[getOp].doc: Said.
        tables[Ops].encoding.name: Word
        tables[Ops].encoding.layout: long
        tables[Ops].encoding.fixed: shifted
        tables[Ops].encoding.alias: spelling
        layouts[Short].bytes: 3
        layouts[Short].fixed: {1:0: 2}
        layouts[Short].extra_words: more
        layouts[Short].fields[offset].bits: 14:8
        layouts[Short].fields[offset].signed: true
        layouts[Short].fields[offset].scale: 2
        outputs[ops].tables: [Ops]
        outputs[ops].enums: [Unit, Access, Spare]
        outputs[ops].constants: [WIDEST, SPARE]
        outputs[sizes].when: false
        outputs[sizes].doc: Said.
        doc: Said.
    """,
    "c": """
        enums[Unit].prefix: UNIT_
        enums[Unit].guard: Units
        classes[Op].fields[twice].type: i8
        classes[Op].enum.prefix: OP_
        classes[Op].enum.guard: Codes
        functions[Cost].args[words].type: i64
        functions[Cost].returns[cycles].type: i64
        functions[Cost].guard: Costs
        tables[Ops].guard: Operations
        outputs[sizes].uses: [ops]
        outputs[sizes].helpers.c: two.jinja
    """,
    "python": """
        outputs[sizes].helpers.python: two.jinja
    """,
    "template": """
        outputs[listing].template: two.jinja
        outputs[listing].file: other.txt
    """,
    "json site": """
        functions[Width].revision: null
        functions[Width].covers: [small]
        functions[Cost].group: words
        tables[Ops].identity: [opcode]
        tables[Ops].covers: [small]
        tables[Ops].group: opcode
        revision_aliases: {newest: small}
        layouts[Long].extends: Wide
        layouts[Wide].when: false
    """,
    "json": """
        constants[WIDEST].type: u64
    """,
    "site": """
        layouts[Short].doc: Said.
        layouts[Short].fields[offset].doc: Said.
        functions[Cost].args[words].doc: Said.
    """,
}
# Each with a part of its message.
REFUSED = {
    "format: 2": "is in format '2'",
    "parameters[release].values: [1]": "2 is not one of 1",
    "parameters[lanes].type: bits<2>": "4 does not fit",
    "tables[Ops].encoding.special_case_of: within": "add shares no bytes with sub",
    "tables[Ops].encoding.base: within": "must name a field of a type like optional<string>",
    "checks[low].for: {op: [{opcode: 4}]}": "the check 'low' fails",
    "checks[low].let: {most: 2}": "the check 'low' fails",
    "checks[low].assert: =op.opcode < most": "the check 'low' fails",
    "checks[never].when: true": "the check 'never' fails",
    "checks[never].message: =undefined": "'undefined' is not defined",
}
# These are for whoever reads the definitions, as docs/language.md says.
COMMENTS = """
    parameters[release].doc
    enums[Unit].members[MEM].doc
    enums[Access].flags[READ].doc
    classes[Op].doc
    records[0].doc
    expand[sizes].doc
    functions[Cost].rules[0].doc
    checks[low].doc
""".split()  # noqa: SIM905
CASES = {
    line.strip(): of.split() for of, text in CHANGES.items() for line in text.strip().split("\n")
}


@pytest.fixture(scope="module", autouse=True)
def before(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("keys"))
        # The site quotes the source, which differs whether or not a key has an effect.
        patch.setattr(places, "_excerpt", lambda *_: "")
        for name, text in FILES.items():
            Path(name).write_text(text)
        model = load(read(BASE))
        yield {kind: output_of(model, kind) for kind in ("c", "python", "template", "json", "site")}


def test_every_key_has_a_case():
    keys = {key for key in keys_of(DOCUMENT) if not key.startswith("instruction_set.")}
    paths = (case.partition(": ")[0] for case in (*CASES, *REFUSED, *COMMENTS))
    assert {re.sub(r"\[\w+\]", "", path) for path in paths} == keys


@pytest.mark.parametrize("case", CASES)
def test_a_key_changes_the_output(case, before):
    model = changed(BASE, case)
    assert [kind for kind in CASES[case] if output_of(model, kind) == before[kind]] == []


@pytest.mark.parametrize("case", REFUSED)
def test_a_key_decides_what_is_refused(case):
    with pytest.raises(tablegen.TablegenError, match=re.escape(REFUSED[case])):
        changed(BASE, case)


@pytest.mark.parametrize("path", COMMENTS)
def test_a_comment_changes_nothing(path, before):
    model = changed(BASE, f"{path}: Said.")
    assert {kind: output_of(model, kind) for kind in before} == before


def test_a_check_fails_with_its_message_unless_it_is_left_out():
    document = read(BASE)
    document["checks"]["low"] |= {"assert": "=most < 0", "message": "Said."}
    with pytest.raises(tablegen.TablegenError, match="error: Said"):
        load(document)
    document["checks"]["low"]["when"] = "false"
    assert load(document).warnings() == ()


# Each call has all the arguments that it can take. `a|b` is an argument, and another value for it.
CALLS = """
    abs(-1|2)
    all([true]|[false])
    any([true]|[false])
    bit_length(1|2)
    bool(0|1)
    ceil_div(7|9; 2|3)
    dict([[1, 2]]|[[1, 3]])
    enumerate([7]|[8]; 0|1)
    enumerate([7]|[8]; start=0|start=1)
    hex(1|2)
    int('10'|'11'; 2|16)
    len([]|[0])
    list([1]|[2])
    max(1|5; 2|5; 3|5)
    max([]|[1]; default=7|default=8)
    min(3|0; 2|0; 1|0)
    min([]|[1]; default=7|default=8)
    number(Unit.ALU|Unit.MEM)
    popcount(1|3)
    range(0|1; 6|9; 2|3)
    reversed([1]|[2])
    sorted([1, 2]|[1, 3]; false|true)
    sorted([1, 2]|[1, 3]; reverse=false|reverse=true)
    str(1|2)
    sum([1]|[2]; 0|1)
    unique([1]|[2])
    zip([1]|[2]; [3]|[4]; [5]|[6])
    TEXT.capitalize()
    TEXT.count('a'|'c'; 0|1; 4|2)
    TEXT.endswith('ab'|'c'; 0|3; 4|3)
    TEXT.find('b'|'a'; 0|2; 4|1)
    TEXT.isdigit()
    TEXT.join([1, 2]|[1, 3])
    TEXT.lower()
    TEXT.removeprefix('a'|'b')
    TEXT.removesuffix('a'|'b')
    TEXT.replace('a'|'b'; 'x'|'y'; 1|2)
    TEXT.split('a'|'b'; 1|2)
    TEXT.startswith('ab'|'c'; 0|1; 4|1)
    TEXT.strip('a'|'b')
    TEXT.upper()
    LIST.count('abab'|'other')
    LIST.index('abab'|'cd'; 0|1; 2|0)
    MAP.get('other'|'abab'; 7|8)
    MAP.items()
    MAP.keys()
    MAP.values()
    NAMES.get('other'|'abab'; 7|8)
""".strip().split("\n    ")
OWNERS = {
    "TEXT": ["'abab'", "Word.abab", "Op.abab"],
    "LIST": ["['abab', 'cd']", "Op", "(Word.abab | Word.cd)"],
    "MAP": ["{'abab': 1}"],
    "NAMES": ["Word", "Op"],
    "": [""],
}
VARIADIC = ("max", "min", "zip")
# Beside ours, those that Python's own take.
NAMED = sorted({*KEYWORDS.values(), "key", "strict", "base", "step", "sep", "maxsplit", "place"})
DECLARED = {
    "enums": {"Unit": ["ALU", "MEM"], "Word": {"flags": ["abab", "cd"]}},
    "classes": {"Op": {}},
    "records": [{"class": "Op", "columns": "name", "rows": ["abab", "cd"]}],
}


def split(call):
    """Return the owner of a call, its name, and the two values of each argument."""
    owner, name, arguments = re.fullmatch(r"(?:(\w+)\.)?(\w+)\((.*)\)", call).groups("")
    return owner, name, [argument.split("|") for argument in arguments.split("; ") if argument]


def result_of(function, arguments):
    """Return the value of a call, or None if it is refused."""
    call = f"{function}({', '.join(arguments)})"
    document = DECLARED | {"constants": {"X": f"=[{call}]"}}
    Path("in.yaml").write_text(json.dumps(document))
    declared = Declarations(read_sources("in.yaml").document, {})
    try:
        return declared.constants["X"]()[1]
    except tablegen.TablegenError:
        return None


def test_every_built_in_has_a_case():
    names = {owner: {n for of, n, _ in map(split, CALLS) if of == owner} for owner in OWNERS}
    assert names[""] == set(builtins.Builtins(Budget(), Warnings()).functions)
    assert names["TEXT"] == builtins.TEXT_METHODS
    assert names["LIST"] == builtins.LIST_METHODS
    assert names["MAP"] == builtins.MAP_METHODS
    assert {name for of in names if of for name in names[of]} == set(builtins.METHOD_NAMES)
    named = (re.match(r"(\w+)\(.* (\w+)=", call) for call in CALLS)
    assert dict(found.groups() for found in named if found) == KEYWORDS


@pytest.mark.parametrize("call", CALLS)
def test_each_argument_counts_and_no_other_is_taken(call):
    owner, name, pairs = split(call)
    given = [first for first, _ in pairs]
    for value in OWNERS[owner]:
        function = f"{value}.{name}" if value else name
        result = result_of(function, given)
        assert result is not None
        for at, (_, other) in enumerate(pairs):
            assert result_of(function, [*given[:at], other, *given[at + 1 :]]) != result
        for extra in ["0", "'a'", "[1]", "null"] if name not in VARIADIC else ():
            assert result_of(function, [*given, extra]) is None
        for keyword in NAMED:
            assert result_of(function, [*given, f"{keyword}=1"]) is None
