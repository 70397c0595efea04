"""C classifies every word of a small set as its rules say, with and without each shortcut."""

import tablegen
from tablegen.plan.instructions import instruction_plan
from tests.support.instructions import from_text

# The major opcode is at the bottom and the minor one at the top, which makes a stride.
DEFINITIONS = """
instruction_set:
  bases: {old: , new: old}
  features: {few: Only four registers., mul: Multiplication.}
  revisions: [{name: old, base: old}, {name: new, base: new, features: [mul]}]
  registers:
    r: '=[f"r{n}" for n in range(8)]'
  layouts:
    Pair: {bytes: 2, fields: {minor: 15:14, a: 7:5, b: 4:2, major: 1:0}}
    Moved:
      bytes: 2
      fields: {minor: 15:14, a: 7:5, b: 4:2, major: 1:0}
      since: {new: {fields: {a: 10:8}}}
    Long:
      bytes: 2
      fields: {minor: 15:14, a: 7:5, major: 1:0}
      trailing: [{bytes: 2, fields: {literal: 15:0}}]
  instructions:
    - layout: Pair
      syntax: "{r(a)}, {r(b)}"
      unshown: ignored
      columns: [name, major, minor]
      rows:
        - [plain, 0, 0]
        - [gated, 0, 1, {needs: mul}]
        - [once, 0, 2, {require: =a != 0}]
        - [twice, 0, 3, {require: [=a != 0, =b != 7]}]
        - [often, 1, 0, {require: =a != b}]
        - [small, 1, 1, {require: =a < 4 or not has_few}]
        - [moved, 1, 2, {layout: Moved}]
    - {name: long, layout: Long, fixed: {major: 1, minor: 3}, syntax: "{literal if a == 7 else a}"}
"""
# Each word is given with bytes after it, which the short way needs, and alone.
MAIN = """
  for (int choice = 0; choice < 4; choice++) {
    toy_Machine machine;
    toy_machine_init(&machine, choice & 1 ? toy_REVISION_new : toy_REVISION_old);
    toy_set_feature(&machine, toy_FEATURE_few, choice & 2);
    for (unsigned word = 0; word < 0x10000; word += word % 0x800 == 0x7FF ? 0x3801 : 1) {
      const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), 9, 0};
      for (size_t room = 2; room <= 4; room += 2) {
        toy_Form form;
        toy_Fields it;
        const size_t size = toy_classify(&machine, bytes, room, &form, &it);
        if (size != toy_classify(&machine, bytes, room, &form, NULL))
          return 1;
        if (size)
          printf("%d %u %d %s %d %d %d %d\\n", choice, word, (int)room,
                 toy_Mnemonic_name(form.mnemonic), (int)size, (int)it.a, (int)it.b,
                 (int)it.literal);
      }
    }
  }
"""


def classified(word, room, is_new, has_few):
    a, b = word >> 5 & 7, word >> 2 & 7
    name, is_legal = {
        (0, 0): ("plain", True),
        (0, 1): ("gated", is_new),
        (0, 2): ("once", a != 0),
        (0, 3): ("twice", a != 0 and b != 7),
        (1, 0): ("often", a != b),
        (1, 1): ("small", a < 4 or not has_few),
        (1, 2): ("moved", True),
        (1, 3): ("long", a != 7 or room == 4),
    }.get((word & 3, word >> 14), ("", False))
    if not is_legal:
        return None
    if name == "long":
        return "long 4 7 0 9" if a == 7 else f"long 2 {a} 0 0"
    return f"{name} 2 {word >> 8 & 7 if name == 'moved' and is_new else a} {b} 0"


def test_every_word(tmp_path):
    printed = from_text(DEFINITIONS, tmp_path).run_c(MAIN, "isa").splitlines()
    words = [minor << 14 | low for minor in range(4) for low in range(0x800)]
    cases = [(choice, word, room) for choice in range(4) for word in words for room in (2, 4)]
    answers = ((case, classified(*case[1:], case[0] & 1, case[0] & 2)) for case in cases)
    assert printed == [f"{' '.join(map(str, case))} {found}" for case, found in answers if found]


def test_which_forms_have_a_shortcut(tmp_path):
    (tmp_path / "toy.yaml").write_text(DEFINITIONS, encoding="utf-8")
    plan = instruction_plan(tablegen.load(tmp_path / "toy.yaml").instruction_set())
    [names] = (array.labels for array in plan.arrays if array.name == "forms")
    strides, shortcuts, _ = plan.shortcuts
    long_way = {name for number, name in names.items() if not shortcuts.rows[number][-1]}
    assert long_way == {"often", "moved"}
    assert all(row[-1] for row in strides.rows)
