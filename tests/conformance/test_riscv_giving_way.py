"""A stored file keeps its meaning, though the bundled set has since taken its names or bytes."""

import pytest

import tablegen
from tests.support.instructions import Refusal, from_text

# All of this was written for a release with no vectors, no profiles and no Zicond.
STORED = """
include: [riscv]
layouts:
  VL: {bytes: 4, fields: {payload: 31:12, rd: 11:7, opcode: 6:0}}
instruction_set:
  features: {zicond: Mine., v: Draft vectors., zfinx: , zbkb: , zihintpause: , xmop: , xold: }
  revisions:
    - {name: core, like: rv64gc, features: [zicond, v, zbkb, zihintpause, xmop]}
    - {name: rva22u64, like: rv64gc, features: [zba, xold]}
    - {name: both, like: rv32gc, features: [zfinx], number: 6}
    - {name: small, like: rv32, features: [zfinx]}
  registers: {v: '=[f"v{n}" for n in range(32)]'}
  layouts:
    OPV: {extends: RType, fields: {result: 11:7}}
  operands:
    VectorMask: "{v(result):w}"
  instructions:
    - {name: czero.eqz, layout: RType, needs: zicond, syntax: '=syntax_of("rd, rs1, rs2")',
       fixed: {opcode: 0x33, funct3: 5, funct7: 7}}
    - {name: vrsub.vx, layout: OPV, needs: v, syntax: "{VectorMask}, {v(rs2)}, {x(rs1)}",
       fixed: {opcode: 0x0B, funct3: 0, funct7: 1}}
    - {name: old.vadd, layout: OPV, needs: xold, syntax: "{VectorMask}, {v(rs2)}, {v(rs1)}",
       fixed: {opcode: 0x57, funct3: 0, funct7: 1}}
    - {name: mop.rr.0, layout: RType, needs: xmop, syntax: '=syntax_of("rd, rs1, rs2")',
       fixed: {opcode: 0x73, funct3: 4, funct7: 0x41}}
    - {name: pack, layout: RType, needs: zbkb, syntax: '=syntax_of("rd, rs1, rs2")',
       require: =rs2 != 0, fixed: {opcode: 0x33, funct3: 4, funct7: 4}}
    - {name: fsgnj.s, layout: RType, needs: [zfinx, -f], syntax: '=syntax_of("rd, rs1, rs2")',
       fixed: {opcode: 0x53, funct3: 0, funct7: 0x10}}
    - {name: raw, layout: VL, fixed: {opcode: 0x2B}, syntax: "{x(rd):w}, {payload}"}
  aliases:
    - {name: pause, of: fence, needs: zihintpause, fixed: {pred: 1, succ: 0},
       syntax: "", print: true}
"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return from_text(STORED, tmp_path_factory.mktemp("stored"))


# The bytes follow from the fields above, or for bundled instructions are llvm-mc's.
@pytest.mark.parametrize(
    ("on", "lines"),
    [
        (
            "core",
            {
                "czero.eqz a0, a1, a2": "33d5c50e",
                "czero.nez a0, a1, a2": "33f5c50e",
                "vrsub.vx v1, v2, a0": "8b002502",
                "mop.rr.0 a0, a1, a2": "73c5c582",
                "pack a0, a1, a2": "33c5c508",
                "raw a0, 1": "2b150000",
                "pause": "0f000001",
            },
        ),
        ("small", {"fsgnj.s a0, a1, a2": "5385c520"}),
        ("rva22u64", {"old.vadd v1, v2, v3": "d7802102"}),
        ("rva22u64 +v", {"old.vadd v1, v2, v3": "d7802102"}),
        ("both", {"add a0, a1, a2": "3385c500"}),
        (
            "rva23u64",
            {
                "czero.eqz a0, a1, a2": "33d5c50e",
                "vadd.vv v1, v2, v3": "d7802102",
                "vle8.v v1, (a0), v0.t": "87000500",
                "mop.rr.0 a0, a1, a2": "73c5c582",
            },
        ),
    ],
)
def test_its_instructions_win_and_the_rest_stay(stored, on, lines):
    machine, codes = stored.on(*on.split()), list(map(bytes.fromhex, lines.values()))
    assert (machine.assemble(list(lines)), machine.texts(codes)) == (codes, list(lines))


def test_its_revisions_keep_their_numbers_and_their_features(stored):
    numbers = {
        name: int(stored.isa.Revision[name]) for name in ("core", "rva22u64", "both", "small")
    }
    assert numbers == {"core": 4, "rva22u64": 5, "both": 6, "small": 7}
    refusal = Refusal(1, "'bset' needs the feature +zbs")
    assert stored.on("rva22u64").assemble(["bset a0, a0, a0"]) == [refusal]


def test_it_is_warned_only_where_a_revision_loses_an_instruction_to_it(tmp_path):
    (tmp_path / "toy.yaml").write_text(STORED.replace("xmop]}", "xmop, xold]}"))
    model = tablegen.load(tmp_path / "toy.yaml")
    model.validate()
    [warning] = model.warnings()
    assert warning.message.endswith("can be both old.vadd and vadd.vv on rv64")
    assert warning.where.file.path.endswith("toy.yaml")


def test_the_bytes_of_a_firm_instruction_are_still_an_error(tmp_path):
    taken = STORED.replace("0x0B, funct3: 0, funct7: 1", "0x33, funct3: 2, funct7: 0x10")
    (tmp_path / "toy.yaml").write_text(taken)
    with pytest.raises(tablegen.TablegenError, match=r"can be both vrsub\.vx and sh1add"):
        tablegen.load(tmp_path / "toy.yaml").validate()


NAMES = """
include: [riscv]
enums: {Unit: [V, Q, VL]}
constants: {index: =number(Q) + number(VL)}
revision_aliases: {rva22u64: core}
instruction_set:
  features: {Zicond: }
  revisions: [{name: core, like: rv64gc, features: [Zicond]}]
  instructions:
    - {name: czero.eqz, layout: RType, needs: Zicond, syntax: "{x(rd):w}, {index}",
       fixed: {opcode: 0x33, funct3: 5, funct7: 7, rs1: 0, rs2: 0}}
"""


def test_its_other_names_keep_their_meaning(tmp_path):
    (tmp_path / "toy.yaml").write_text(NAMES)
    program = tablegen.assemble(tmp_path / "toy.yaml", "czero.eqz a0, 3", on="rva22u64")
    assert program.data.hex() == "3355000e"
