"""A listing decodes repeated bytes once. That must never show, and must not cost much memory."""

import json
import struct
import weakref
from pathlib import Path

import pytest

import tablegen
from tablegen.tools.walker import Walker
from tests.instructions.test_elf import CODE, PROGBITS, elf
from tests.support.instructions import built

SET = Path(__file__).with_name("repeated.yaml")
INC, DEC, PUSH, USE, JUMP, LOAD, NEG = (op << 12 for op in range(1, 8))


def code(*parcels):
    return struct.pack(f"<{len(parcels)}H", *parcels)


@pytest.fixture
def texts(command):
    """Returns the texts of some code, once the listing, the JSON and the library agree on them."""

    def run(data):
        rows = command("disasm", SET, "--raw", stdin=data)[1].splitlines()
        objects = command("disasm", SET, "--raw", "--format=jsonl", stdin=data)[1].splitlines()
        (whole,) = tablegen.read_code(SET, data, raw=True)
        found = [line.text() for line in whole.lines()]
        assert [row[:60].strip() for row in rows] == found
        assert [json.loads(each)["text"] for each in objects] == found
        return found

    return run


def test_each_place_has_its_own_address_and_target(command):
    data, places = code(*[JUMP | 4] * 5000), range(0x100, 0x100 + 10_000, 2)
    wanted = [(at, at + 4) for at in places]
    arguments = "disasm", SET, "--raw", "--address=0x100"
    rows = command(*arguments, stdin=data)[1].splitlines()
    assert [row[62:] for row in rows] == [f"{at:012X}: 5004 <{to:#x}>" for at, to in wanted]
    objects = map(json.loads, command(*arguments, "--format=jsonl", stdin=data)[1].splitlines())
    assert [(each["address"], each["target"]) for each in objects] == wanted
    (whole,) = tablegen.read_code(SET, data, raw=True, address=0x100)
    lines = list(whole.lines())
    assert [(line.address, line.target) for line in lines] == wanted
    assert [(line.instruction.address, line.instruction.target) for line in lines] == wanted
    assert lines[-1].instruction.retarget(places[-1] + 6) == code(JUMP | 6)


def test_the_context_decides(texts):
    once = ["inc %r1", "use 1", "inc %r1 /*%r17*/", "use 1", "use 0", "use 0"]
    assert texts(code(INC | 1, USE | 1, INC | 1, USE | 1, USE, USE) * 3) == once * 3


def test_the_bytes_after_an_instruction_may_make_it_another(texts):
    data = code(DEC | 1, INC | 2, DEC | 1, DEC | 2) + code(PUSH, INC | 2, PUSH, INC | 1)
    once = ["dec %r1", "inc %r2", "dec2 1, 2", "push %r0", "inc %r2", "push2 0, 1"]
    assert texts(data * 2) == once * 2


def test_an_instruction_has_a_text_though_zeros_after_it_would_make_it_another(texts):
    assert texts(code(PUSH, INC | 2)) == ["push %r0", "inc %r2"]


def test_an_instruction_that_is_cut_off_is_not_the_one_seen_before(texts):
    assert texts(code(LOAD, 0, LOAD, 0, LOAD)) == ["load 0", "load 0", "<unknown>"]


def test_nor_is_one_that_a_symbol_cuts_off(command):
    section = b".text", PROGBITS, CODE, 0, code(LOAD, INC | 1) * 2
    output = command("disasm", SET, "--format=jsonl", stdin=elf([section], [(b"f", 6, 1)]))[1]
    found = [json.loads(each)["text"] for each in output.splitlines()]
    assert found == [f"load {INC | 1}", "<unknown>", "inc %r1"]


@pytest.mark.parametrize(
    ("parcels", "text"), [((LOAD, 7), "load 7"), ((0xF000, 1, 2, 3), "<unknown>")]
)
def test_a_line_may_span_two_steps_of_the_walk(texts, parcels, text):
    assert texts(code(INC, *parcels * 3000)) == ["tick", *[text] * 3000]


def test_the_machine_decides():
    isa, data = built(SET).isa, memoryview(code(NEG))
    plain = isa.Machine(isa.Revision.plain)
    shared = Walker(lambda found, _: found)
    wide = plain.changed(isa.Feature.wide, True)
    unknown = [shared.step(each, data, 0, 0, 2)[1] for each in (wide, plain, wide)]
    assert unknown == [b"", code(NEG), b""]


def test_a_repeated_instruction_has_both_its_texts():
    (whole,) = tablegen.read_code(SET, code(INC, INC), raw=True)
    assert [(line.text(), line.text(False)) for line in whole.lines()] == [("tick", "inc %r0")] * 2
    assert tablegen.program_of(whole, aliases=False).split()[-4:] == ["inc", "%r0"] * 2


class Row:
    """Something that can be counted while it lives."""


def test_only_so_many_instructions_are_kept():
    isa, alive, made = built(SET).isa, weakref.WeakSet(), []

    def keep(found, _):
        made.append(found.data)
        alive.add(row := Row())
        return row

    machine, shared = isa.Machine(isa.Revision.plain), Walker(keep, 100)
    for value in range(1000):
        shared.step(machine, memoryview(code(LOAD, value) * 3), 0, 0, 12)
        assert len(alive) <= 100
    assert made == [code(LOAD, value) for value in range(1000)]


def test_the_decoder_keeps_only_so_many_look_ups(monkeypatch):
    isa = built(SET).isa
    monkeypatch.setattr(isa._decoder, "_MOST_OUTCOMES", 4)
    machine, alive = isa.Machine(isa.Revision.plain), weakref.WeakSet()
    look_up = isa._decoder._look_up

    class Outcome(list):
        __hash__ = object.__hash__

    def counted(step, word):
        alive.add(outcome := Outcome(look_up(step, word)))
        return outcome

    monkeypatch.setattr(isa._decoder, "_look_up", counted)
    isa._decoder._steps.cache_clear()
    isa._decoder._step.cache_clear()
    most = 0
    for number in [*range(16)] * 2:
        assert machine.disassemble(code(INC | number), aliases=False) == (f"inc %r{number}", 2)
        most = max(most, len(alive))
    assert 0 < most <= 4
