"""The files fit into C and C++ programs, into code written for LLVM, and into shared libraries."""

import shutil

import pytest

from tests.support.c_side import C99, CXX17, SANITIZERS, run
from tests.support.generated import from_text

MODULES = """
enums:
  Unit: [ALU, MEM]
classes:
  Op: {enum: OpCode, fields: {Op: {type: Op, value: =self}, Unit: Unit, tags: list<string>}}
expand:
  ops:
    class: Op
    for: {n: =range(300)}
    name: =f"OP{n}"
    set: {Unit: =MEM if n % 2 else ALU, tags: '=["tag"] * (n % 3)'}
functions:
  Label: {args: {op: Op}, returns: string, value: =op.name.lower()}
tables:
  Ops:
    of: Op
    row: OpInfo
    fields: [Op, Unit, name]
    guard: OPS
    indices: {getOp: {key: [Op]}, getOpByName: {key: [name], ignore_case: true}}
  MemOps:
    of: Op
    row: OpInfo
    fields: [Op, Unit, name]
    filter: =Unit == MEM
    indices: {getMemOp: {key: [name]}}
  Tags: {of: Op, fields: [tags]}
outputs:
  ops: {tables: [Ops, Label, Tags], helpers: {c: [unit.jinja]}}
  memory: {tables: [MemOps]}
"""
HELPER = """
static inline int {{ prefix }}unitOf(const char *name) {
  const {{ prefix }}OpInfo *row = {{ prefix }}getOpByName(name);
  return row ? row->Unit : -1;
}
"""


def build(folder, **options):
    folder.mkdir(exist_ok=True)
    (folder / "unit.jinja").write_text(HELPER)
    return from_text(MODULES, folder, **options).c.folder


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return build(tmp_path_factory.mktemp("linking"))


def compiled(compiler, source, target, *flags):
    """Compile a file, or the text of one, to the object `target`."""
    if isinstance(source, str):
        target.with_suffix(".c").write_text(source)
        source = target.with_suffix(".c")
    run(*compiler, *flags, "-c", source, "-o", target)
    return target


@pytest.mark.parametrize(("tables", "callers"), [(C99, CXX17), (CXX17, C99)], ids=["c", "c++"])
def test_two_units_in_one_language_call_tables_in_the_other(toy, tmp_path, tables, callers):
    first = '#include "memory.h"\nconst OpInfo *other(void) { return getOpByName("op7"); }\n'
    second = """
        #include "ops.h"
        #include "memory.h"
        #include "ops.h"
        const OpInfo *other(void);
        int main(void) {
          return !(other() == getOp(OP7) && unitOf("OP7") == MEM && getMemOp("OP7")->Op == OP7);
        }
    """
    objects = [
        compiled(tables, toy / "ops.c", tmp_path / "ops.o", "-O2"),
        compiled(tables, toy / "memory.c", tmp_path / "memory.o", "-O2"),
        compiled(callers, first, tmp_path / "first.o", "-I", toy),
        compiled(callers, second, tmp_path / "second.o", "-I", toy),
    ]
    run(CXX17[0], *objects, "-o", tmp_path / "program")
    run(tmp_path / "program")


def test_sets_with_prefixes_share_a_file_and_a_program(toy, tmp_path):
    folders = [toy, build(tmp_path / "a", c_prefix="a_"), build(tmp_path / "tg", c_prefix="tg_")]
    sources = "".join(f'#include "{path}"\n' for each in folders for path in each.glob("*.c"))
    (tmp_path / "main.c").write_text(
        f"""{sources}
        int main(void) {{
          return !(a_getOp(a_OP3)->Unit == a_MEM && tg_unitOf("OP2") == tg_ALU && getOp(OP3));
        }}
        """
    )
    run(*C99, tmp_path / "main.c", "-o", tmp_path / "program")
    run(tmp_path / "program")


def test_code_written_for_llvm_keeps_its_struct_and_namespaces(toy, tmp_path):
    section = """
        #define GET_Unit_DECL
        #define GET_OpCode_DECL
        #include "ops.inc"
        struct OpInfo { uint16_t Op; unsigned Unit; const char *name; };
        #define GET_OPS_IMPL
        #include "ops.inc"
    """
    (tmp_path / "main.cpp").write_text(
        f"""
        #include <stddef.h>
        #include <stdint.h>
        #include <string.h>
        namespace one {{ {section} }}
        namespace two {{ {section} }}
        #ifdef GET_OPS_IMPL
        #error a guard is still defined
        #endif
        int main() {{ return one::getOpByName("op9")->Op != two::OP9 || two::getOp(65536); }}
        """
    )
    run(*CXX17, *SANITIZERS, "-I", toy, tmp_path / "main.cpp", "-o", tmp_path / "program")
    run(tmp_path / "program")


@pytest.mark.skipif(not shutil.which("readelf"), reason="needs readelf")
def test_data_is_read_only_and_needs_no_relocation(toy, tmp_path):
    target = compiled(C99, toy / "ops.c", tmp_path / "ops.o", "-O2", "-fPIC")
    sections = run("readelf", "--sections", "--wide", target)
    assert ".rodata" in sections
    for name in (".data.rel", ".rela.rodata", ".rel.rodata", ".init_array"):
        assert name not in sections
    called = set(run("nm", "--undefined-only", "--format=just-symbols", target).split())
    assert called <= {"strlen", "strcmp", "_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail"}
