"""A key that something else leaves without effect is reported there, and idioms are not.

In each case, `§` stands before every key that must get a warning.
"""

import re
from pathlib import Path

import pytest

import tablegen
from tests.support import ROOT

OP = """
enums: {Unit: [ALU, MEM]}
classes:
  Op: {fields: {size: {type: u8, default: 1}, unit: {type: Unit, value: ALU}, next: optional<Op>}}
"""
FINITE = "args: {unit: Unit}, returns: u8, value: 1"
SET = """
instruction_set:
  include: inner.yaml
  layouts: {L: {bytes: 1, fields: {op: 7:0}}}
  instructions: [{layout: L, name: nop, fixed: {op: 0}}]
"""
FILES = {
    "t.jinja": "",
    "tables.yaml": "tables: {Hidden: {of: Op, export: false}}",
}
WARNED = {
    "f is internal": [
        f"functions: {{f: {{{FINITE}, internal: true, §row: R, §guard: G, §group: unit}}}}",
        f"functions: {{f: {{{FINITE}, internal: true, §revision: unit, §covers: [ALU]}}}}",
    ],
    "f is not finite": [
        "functions: {f: {args: {n: u32}, returns: u8, value: 1, §row: R, §revision: nothing}}",
        "functions: {f: {args: {unit: Unit}, value: 1, §guard: G}}",
    ],
    "the module m lists T": [
        "tables: {T: {of: Op, §export: false}}\noutputs: {m: {tables: T}}",
        f"functions: {{T: {{{FINITE}, §export: false}}}}\noutputs: {{m: {{tables: T}}}}",
    ],
    "no column in the key of get is text": [
        "tables: {T: {of: Op, indices: {get: {key: [size, unit], §ignore_case: true}}}}",
    ],
    "the class has 'n' under 'defaults' too": [
        "  Other: {fields: {n: {type: u8, §default: 1}}, defaults: {n: 2}}",
    ],
    "every row gives its own": [
        "records: [{class: Op, set: {§size: 2}, columns: [size], rows: [3, 4]}]",
        "records: [{class: Op, §name: a, rows: [{name: b}, {name: c}]}]",
        "records: [{class: Op, set: {§next: a}, columns: [name, next], rows: [[a, ~]]}]",
    ],
    "'rows' is empty": ["records: [{class: Op, §name: a, set: {size: 2}, rows: }]"],
    "nothing reads this 'let'": [
        "expand: {e: {class: Op, for: {n: [1]}, let: {§wide: =2 * n}, set: {size: =n}}}",
        "functions: {f: {args: [n], let: {§wide: =2 * n}, value: '=[wide for wide in n]'}}",
        "checks: {c: {let: {§most: 3}, assert: ='most' != ''}}",
        "functions: {f: {let: &l {§n: 1}, value: 1}, g: {let: *l, value: 2}}",
    ],
    "does not fill the field of that name": [
        "expand: {e: {class: Op, for: {§size: [2, 4]}, name: =str(size)}}",
        "expand: {e: {class: Op, for: {n: [2, 4]}, let: {§size: =n, §name: =str(n)}}}",
    ],
    "no layout has a field 'mroe'": [
        "layouts: {A: {§extra_words: mroe, fields: {more: 0}}, B: {extends: A, bytes: 4}}",
    ],
    "the field 'n' is removed": [
        "layouts:\n  A: {bytes: 1, fields: {n: 0}}\n"
        "  B: {extends: A, fields: {n: {bits: , §signed: true, §scale: 2}}}",
    ],
    "is not read as an expression": ["outputs: {o: {template: t.jinja, §file: =str(1)}}"],
}
IDIOMS = [
    f"functions: {{f: {{{FINITE}, internal: true, export: false, revision: null}}}}",
    # A file that includes this one may export it.
    f"functions: {{f: {{{FINITE}, export: false, lookup: get, row: R, guard: G}}}}",
    "include: tables.yaml\noutputs: {m: {tables: Hidden}}",
    "tables: {T: {of: Op, export: false}}\noutputs: {m: {tables: T, when: true}}",
    "tables: {T: {of: Op, export: false}}\noutputs: {o: {tables: T, template: t.jinja, file: t}}",
    "tables: {T: {of: Op, indices: {get: {key: [size, name], ignore_case: true}}}}",
    "tables: {T: {of: Op, indices: {get: {key: [next], ignore_case: true}}}}",
    "tables: {T: {of: Op, indices: {get: {key: [size], ignore_case: false}}}}",
    "  Other: {extends: Op, fields: {n: u8}, defaults: {n: 2, size: 2}}",
    "records: [{class: Op, set: {size: 2}, columns: [name], rows: [[a, {size: 3}], [b]]}]",
    "records: [{class: Op, set: {size: 2}, rows: []}]",
    "records: [{class: Op, set: &s {size: 2}, rows: [{size: 3}]}, {class: Op, set: {<<: *s}}]",
    "functions: {f: {let: &l {n: 1, m: 2}, value: =n}, g: {let: *l, value: =m}}",
    "functions: {f: {args: [unused], let: {n: 1}, value: =n if false else 0}}",
    "functions: {f: {when: false, let: {n: 1}, value: =LEFT_OUT + n}}",
    "functions: {f: {let: {n: [1], m: true}, args: {a: {type: u8, in: =n}}, filter: =m, value: 1}}",
    "expand: {e: {class: Op, let: {a: 1, b: =a, c: true}, for: {n: '=range(b)'}, when: =c}}",
    "expand: {e: {class: Op, for: {n: []}, let: {m: =n}, set: {size: =m}}}",
    "expand: {e: {class: Op, for: {size: [1], name: [a], unit: [1]}, name: =name, set: {size: 2}}}",
    "checks: {c: {for: {op: =Op}, let: {why: text}, assert: false, message: =why}}",
    "layouts: {A: {extra_words: more}, B: {extends: A, bytes: 4, fields: {more: 0}}}",
]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def write(name, text):
    """Write a file without its marks, and return their places."""
    Path(name).write_text(text.replace("§", ""))
    return [
        f"{name}:{number}:{mark.start() - earlier + 1}"
        for number, line in enumerate(text.split("\n"), 1)
        for earlier, mark in enumerate(re.finditer("§", line))
    ]


def warnings_of(source):
    model = tablegen.load(source)
    model.validate()
    return model.warnings()


@pytest.mark.parametrize(("reason", "text"), [(r, text) for r in WARNED for text in WARNED[r]])
def test_a_key_without_effect_is_reported(reason, text):
    marked = write("in.yaml", OP + text)
    found = warnings_of("in.yaml")
    assert [str(each.where) for each in found] == marked
    assert all(reason in each.message for each in found)
    with pytest.raises(tablegen.TablegenError, match=re.escape(reason)):
        tablegen.load("in.yaml", strict=True)


@pytest.mark.parametrize("text", IDIOMS)
def test_an_idiom_is_not(text):
    write("in.yaml", OP + text)
    assert warnings_of("in.yaml") == ()


def test_nothing_is_generated_from_the_files_of_an_instruction_set():
    write("in.yaml", OP + SET)
    marked = write(
        "inner.yaml",
        "enums: {Mode: {members: [A], §prefix: MODE_, §guard: G}}\n"
        f"functions: {{f: {{{FINITE}, §lookup: getF, §export: true, let: {{§n: 1}}}}}}",
    )
    assert [str(each.where) for each in warnings_of("in.yaml")] == marked
    built = tablegen.build("in.yaml", emit=["c", "python", "json"]).outputs
    assert built and not any(re.search("MODE_|getF", path.read_text()) for path in built)


def test_a_let_is_not_blamed_for_a_mistake_in_what_reads_it():
    write("in.yaml", "functions: {f: {let: {n: 1}, value: =n +}}")
    model = tablegen.load("in.yaml")
    with pytest.raises(tablegen.TablegenError, match="invalid expression"):
        model.validate()
    assert model.warnings() == ()


def test_stored_definitions_that_use_every_key_get_none():
    assert warnings_of(ROOT / "tests/format1/everything") == ()
