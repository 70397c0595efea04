"""Fuzzes the readers of ELF, archives, bundles and hex text with atheris.

    python -m tests.fuzz.fuzz_files CORPUS_FOLDER -max_total_time=300 -rss_limit_mb=2048

Any exception but `TablegenError` is a fault. The tests run the same check on seeded inputs.
"""

import contextlib
import sys
import tempfile
from itertools import islice
from pathlib import Path

from measure.llvm import run
from tablegen.diagnostics import TablegenError
from tablegen.tools.code import parts_of
from tablegen.tools.code_file import CodeFile
from tablegen.tools.contents import contents_as_text
from tablegen.tools.hex_listing import HexListing
from tablegen.tools.listing import TextListing
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable
from tests.files import support as made

RISCV = """
.attribute arch, "rv32imac_zba"
.globl f
.protected f
f: call f
   j f
   .word 1
   .fill 150, 2, 0
   ret
"""
KERNEL = """
.globl {0}
.type {0},@function
{0}: s_add_u32 s0, s0, {0}_helper@rel32@lo+4
.type {0}_helper,@function
{0}_helper: v_cmp_lt_u32 v0, v1
.rodata
.amdhsa_kernel {0}
.amdhsa_next_free_vgpr 8
.amdhsa_next_free_sgpr 8
.amdhsa_wavefront_size32 {1}
.end_amdhsa_kernel
"""


def samples():
    """Return one small file of each kind. It makes them in the working folder."""
    narrow = made.assembled(KERNEL.format("a", 1), "narrow.o", cpu="gfx1100")
    wide = made.assembled(KERNEL.format("b", 0), "wide.o", "-mattr=+wavefrontsize64", cpu="gfx1100")
    riscv = made.assembled(RISCV, "riscv.o", "-mattr=+relax", cpu="riscv32")
    files = [narrow, riscv, made.linked(narrow, wide), made.compiled("gfx1030")]
    files += [made.compiled("gfx900", name="old", triple="amdgcn-mesa-mesa3d")]
    for number, file in enumerate([files[2], made.linked(riscv, "--eh-frame-hdr", name="r.so")]):
        run("llvm-objcopy-22", "--strip-sections", file, f"bare{number}")
        files.append(f"bare{number}")
    plain = made.bundle({"gfx1100": made.read(narrow)})
    Path("plain").write_bytes(plain)
    host = '.section .hip_fatbin,"a"\n.incbin "plain"'
    run("llvm-mc-22", "-triple=x86_64-linux", "-filetype=obj", "-o", "host.o", stdin=host)
    packed = [made.compressed(plain), made.compressed(plain, 2, "zlib")]
    members = made.archive({"a.o": made.read(riscv), "b": plain})
    return [*map(made.read, [*files, "host.o"]), plain, *packed, members]


def list_all(data):
    """List a file in every way, for both sets, and say whether one of them could read it."""
    is_read = False
    for name, on in (("amdgpu", "gfx1100"), ("riscv", "rv64gc")):
        loaded = runnable(name, {})
        with contextlib.suppress(TablegenError):
            for code in CodeFile(Machines(loaded, None, ()), "file", data):
                list(contents_as_text(code, code.functions))
                for functions in ([], code.functions):
                    listing = TextListing(loaded, True, True)
                    parts = parts_of(code, functions, listing.walker)
                    list(islice(listing.of_code(code, parts), 60))
            is_read = True
        if data.isascii():
            machine, lines = Machines(loaded, on, ()).asked_for(), data.decode().split("\n")
            list(HexListing(loaded, machine, None, None).results(lines))
    return is_read


def main(corpus, *options):
    import atheris

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        seeds = samples()
        dumps = ["xxd", "-l32", "riscv.o"], ["llvm-objdump-22", "-dr", "riscv.o", "narrow.o"]
        seeds += [run(*tool).encode() for tool in dumps]
    Path(corpus).mkdir(exist_ok=True)
    for number, data in enumerate(seeds):
        Path(corpus, f"seed-{number}").write_bytes(data)
    atheris.instrument_all()
    atheris.Setup([sys.argv[0], corpus, "-timeout=10", *options], list_all)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
