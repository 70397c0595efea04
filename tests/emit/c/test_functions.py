"""An exported function gives in C what its rules say."""

from itertools import product

import pytest

from tests.support.generated import from_text

FUNCTIONS = """
enums:
  Size: [SMALL, LARGE]
  Access: {flags: [READ, WRITE]}
classes:
  Unit: {fields: {speed: u8}}
records:
  - {class: Unit, columns: [name, speed], rows: [[alu, 1], [mem, 9]]}
functions:
  Cost:
    args:
      size: Size
      lanes: {type: u8, in: "=range(1, 5 if size == LARGE else 3)"}
      volatile: bool
    returns: {cycles: u8, steps: list<string>}
    filter: =not volatile or lanes > 1
    value: {cycles: =lanes * (1 + number(size)), steps: '=["wait"] if volatile else []'}
  Maybe:
    args: {size: optional<Size>, flag: optional<bool>, unit: optional<Unit>}
    returns: list<u8>
    value: >-
      =[[null, SMALL, LARGE].index(size), [null, false, true].index(flag),
      unit.speed if unit else 0]
  Sparse:
    args: {a: {type: i64, in: "=[-2 ** 63, -1, 7, 2 ** 63 - 1]"}, b: bits<7>}
    returns: optional<i64>
    value: =a if b == a % 128 else null
  Writes:
    args: {access: {type: Access, in: [[], [WRITE], [READ, WRITE]]}}
    returns: bool
    value: =number(access) > 1
  Never: {args: {a: bool}, returns: u8, filter: =false, value: 1, lookup: getNever}
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return from_text(FUNCTIONS, tmp_path_factory.mktemp("functions"))


def test_arguments_outside_the_domain_are_a_miss(toy):
    def cost(size, lanes, volatile):
        most = {0: 2, 1: 4}.get(size, 0)
        if not 1 + volatile <= lanes <= most:
            return None
        return {"cycles": lanes * (1 + size), "steps": ["wait"] * volatile}

    cases = list(product([0, 1, 2, 256], [*range(6), 257], [False, True]))
    assert toy.call("Cost", cases) == [cost(*case) for case in cases]


def test_an_absent_argument_differs_from_every_value(toy):
    cases = list(product([None, "SMALL", "LARGE"], [None, False, True], [None, "alu", "mem"]))
    assert toy.call("Maybe", cases) == list(map(list, product(range(3), range(3), [0, 1, 9])))
    assert toy.call("Maybe", [(None, None, ""), (2, None, None)]) == [None, None]


def test_sparse_and_wide_arguments(toy):
    known = [-(1 << 63), -1, 7, (1 << 63) - 1]
    cases = list(product([*known, 0, 8], range(130)))
    expected = [a if a in known and b == a % 128 else None for a, b in cases]
    assert toy.call("Sparse", cases) == expected


def test_flags_as_an_argument(toy):
    cases = zip([[], ["READ"], ["WRITE"], ["READ", "WRITE"]])
    assert toy.call("Writes", cases) == [False, None, True, True]


def test_no_results(toy):
    assert toy.call("Never", [(False,), (True,)]) == [None, None]
