"""What expressions give."""

import random

import pytest

import tablegen

PRELUDE = """
enums:
  Size: {SMALL: 1, LARGE: 8, HUGE: 64}
  Access: {flags: [R, W, X]}
  Other: [HUGE]
constants:
  M: {a: 1, b: [2, 3], 4: four}
  QUOTED: ["0x10", "2"]
  KEYS: {"2": 7, true: 8}
  DOCUMENTED: {value: false, doc: Not a map.}
  RW: {type: Access, value: [W, R, W]}
functions:
  minus: {args: [a, b], value: =a - b}
  Half: {args: {n: {type: u8, in: [2, 4]}}, returns: {value: u8}, value: {value: =n // 2}}
records:
  - {class: Op, columns: [name, count], rows: [[b, 2], [a10, 1], [a9, 3]]}
  - {class: Op, name: gone, when: =false, set: {count: 0}}
"""


def evaluate(folder, expression, type_):
    (folder / "a.yaml").write_text(f"""{PRELUDE}
classes:
  Op: {{enum: Ops, fields: {{count: u8}}}}
  Result:
    fields:
      value:
        type: {type_}
        value: |-
          ={expression}
expand: {{one: {{class: Result, for: {{n: [1, 2]}}}}}}
tables: {{T: {{of: Result, fields: [value]}}}}
""")
    # A column and a single cell take different ways through the engine.
    column = tablegen.load(folder / "a.yaml").tables["T"].rows[0][0]
    cell = tablegen.load(folder / "a.yaml").classes["Result"].explain("one_0").fields[0].value
    assert column == cell
    return cell


@pytest.mark.parametrize(
    ("expression", "type_", "expected"),
    [
        ("2 ** 64 - 1", "u64", 2**64 - 1),
        ("[popcount(0b1011), bit_length(8), ceil_div(5, 2)]", "list<u8>", (3, 4, 3)),
        ("[*M.b, M['a']] + [0] * 2", "list<u8>", (2, 3, 1, 0, 0)),
        ("M[4] + M.get(5, '!')", "string", "four!"),
        (
            "{k: v for k, v in zip('ab', range(5))} | {**{'c': 9}}",
            "map<string, u8>",
            {"a": 0, "b": 1, "c": 9},
        ),
        ("f'{SMALL}_{10:#06x}_{{%}}_{3:0{2 + 1}b}'", "string", "SMALL_0x000a_{%}_011"),
        ("'-'.join(reversed('a b'.upper().split()))", "string", "B-A"),
        ("[x * y for x in range(3) if x for y in [x, 10]][1:]", "list<u8>", (10, 4, 20)),
        ("unique([3, 1, 3]) + sorted([2, 5], reverse=true)", "list<u8>", (3, 1, 5, 2)),
        ("sum([[1], [2]], [])", "list<u8>", (1, 2)),
        ("minus(b=1, a=5)", "u8", 4),
        ("[Half(4).value, Half(3)]", "list<optional<u8>>", (2, None)),
        (
            "[LARGE > SMALL, 'SMALL' < LARGE, HUGE > LARGE, SMALL == 'SMALL']",
            "list<bool>",
            (True,) * 4,
        ),
        ("[max(Size), Size.HUGE, Size['LARGE']]", "list<Size>", ("HUGE", "HUGE", "LARGE")),
        ("[LARGE.value, number(RW), number(a9)]", "list<u8>", (8, 3, 1)),
        ("RW & (W | X) | X", "Access", ("W", "X")),
        ("[RW == [W, R], RW != R, (RW & W) == W, R | W == RW]", "list<bool>", (True,) * 4),
        ("[KEYS[QUOTED[1]], KEYS.get(2), KEYS['2'], KEYS[true]]", "list<u8>", (7, 7, 7, 8)),
        ("[QUOTED[1] in {'2': 0}, '2' in KEYS, 3 in KEYS]", "list<bool>", (True, True, False)),
        ("DOCUMENTED", "bool", False),
        ("RW + [X, R]", "Access", ("R", "W", "X")),
        ("[op.count + op['count'] for op in Op]", "list<u8>", (4, 2, 6)),
        ("sorted(Op)", "list<Op>", ("a10", "a9", "b")),
        ("['b' in Op, gone in Op, Op.get('x') is null]", "list<bool>", (True, False, True)),
        ("[2 * QUOTED[1], QUOTED[0] + 1]", "list<u8>", (4, 17)),
        ("[QUOTED[0], f'{QUOTED[0]}', 'v' + QUOTED[1]]", "list<string>", ("0x10", "0x10", "v2")),
        (
            "[R | W in RW, R | X in RW, [W, R] in RW, [] in RW, X not in RW, RW in Access]",
            "list<bool>",
            (True, False, True, True, True, True),
        ),
        ("[{R: 1}.get(RW & R), {RW & R: 2}[R], {(W, R): 3}[RW]]", "list<u8>", (1, 2, 3)),
        ("[{R: 1}.get(RW), {RW: 2}.get(R)]", "list<optional<u8>>", (None, None)),
        (
            "[f'{q:>6}|{q:6}|{q:_^6}|{q:s}|{q:d}|{q:#x}|{q:04}' for q in QUOTED[:1]]",
            "list<string>",
            ("  0x10|0x10  |_0x10_|0x10|16|0x10|0016",),
        ),
        ("{**{'a': 1}, 'a': 2, **{'b': 3}}", "map<string, u8>", {"a": 2, "b": 3}),
        (
            "[1 < 2 == 2 in [2], 1 == 2 < 1 // 0, 1 != 2 is not null]",
            "list<bool>",
            (True, False, True),
        ),
        (
            "[3 in range(4), QUOTED[1] in range(4), null in range(4)]",
            "list<bool>",
            (True, True, False),
        ),
        ("self.name[:3] + name[3]", "string", "one_"),
    ],
)
def test_value(expression, type_, expected, tmp_path):
    assert evaluate(tmp_path, expression, type_) == expected


@pytest.mark.parametrize(
    "expression",
    [
        "{SMALL: 1, LARGE: 2, SMALL: 3}",
        "{SMALL: 1, 'SMALL': 2} if false else {}",
        "{name: 1, name: 1} if false else {}",
        "{SMALL: 1, Size.SMALL: 2}",
        "{1 + 1: 1, 2: 2}",
        "{name: 1, self: 2, **M}",
    ],
)
def test_a_repeated_key_is_an_error(expression, tmp_path):
    with pytest.raises(tablegen.TablegenError, match="is repeated in this map"):
        evaluate(tmp_path, f"len({expression})", "u8")


@pytest.mark.parametrize(
    ("expression", "warns"),
    [
        ("{k % 2: k for k in range(3)}", True),
        ("dict([[0, 1], [0, 2]])", True),
        ("{k % 2: true for k in range(3)}", False),
    ],
)
def test_a_computed_map_that_loses_a_value_gives_a_warning(expression, warns, tmp_path):
    evaluate(tmp_path, f"len({expression})", "u8")
    model = tablegen.load(tmp_path / "a.yaml")
    model.validate()
    message = "the key 0 is repeated, and only its last value is kept"
    assert [found.message for found in model.warnings()] == [message] * warns


def test_integer_arithmetic_is_pythons(tmp_path):
    rng = random.Random(1)

    def tree(depth):
        if not depth:
            return str(rng.randint(-9, 99))
        left, right = tree(depth - 1), tree(depth - 1)
        if rng.random() < 0.3:
            return f"({left} {rng.choice(['//', '%', '<<', '>>'])} {rng.randint(1, 5)})"
        if rng.random() < 0.2:
            return f"(~{left} if {left} < {right} <= 50 or not {right} else -{right})"
        return f"{left} {rng.choice('+-*&|^')} {right}"

    source = f"[{', '.join(f'({tree(3)}) % 1000003' for _ in range(25))}]"
    assert evaluate(tmp_path, source, "list<u32>") == tuple(eval(source))
