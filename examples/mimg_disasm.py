#!/usr/bin/env python3
"""Print llvm-mc's text for AMDGPU image instructions, given one in hexadecimal per line."""

import argparse
import contextlib
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "generated" / "python"))

from amdgpu import encodings, mimg, processors

CACHE_BITS = ("unorm", "glc", "slc", "dlc", "scc")
FLAGS = ("r128", "a16", "tfe", "lwe", "da", "d16")


def registers(file, first, count, limit=256):
    if first + count > limit:
        raise ValueError(f"there is no register {file}{first + count - 1}")
    return f"{file}{first}" if count == 1 else f"{file}[{first}:{first + count - 1}]"


def vectors(cpu, file, first, count):
    if cpu.gfx90a_insts and count > 1 and first % 2:
        raise ValueError(f"a range cannot start at {file}{first}")
    return registers(file, first, count)


def scalars(cpu, fields, name, count):
    first = fields[name] if name in fields else 4 * fields[f"s{name}"]
    if first % 4:
        raise ValueError(f"a range cannot start at s{first}")
    if (ttmp := first + cpu.ttmps - 124) >= 0:
        return registers("ttmp", ttmp, count, cpu.ttmps)
    return registers("s", first, count, cpu.sgprs)


def text(cpu, found, reading):
    fields, op = found.fields, mimg.get_mimg_base_opcode_info(reading.variant.BaseOpcode)
    file, dwords = "a" if fields.get("acc") else "v", reading.variant.VDataDwords
    address = [vectors(cpu, "v", first, count) for first, count in reading.address]
    operands = [
        vectors(cpu, file, fields["vdata"], dwords) if dwords else "off",
        f"[{', '.join(address)}]" if len(address) > 1 else address[0],
        scalars(cpu, fields, "rsrc", 4 if op.BVH else 8),
        *([scalars(cpu, fields, "samp", 4)] if op.Sampler else []),
    ]
    words = [found.row.mnemonic, ", ".join(operands)]
    if fields.get("dmask"):
        words.append(f"dmask:{fields['dmask']:#x}")
    if "dim" in fields:
        words.append(
            f"dim:SQ_RSRC_IMG_{mimg.get_mimg_dim_info_by_encoding(fields['dim']).AsmSuffix}"
        )
    words += filter(fields.get, CACHE_BITS)
    if "th" in fields:
        words += encodings.image_cache_policy(op.Store, op.Atomic, fields["th"], fields["scope"])
    return " ".join([*words, *filter(fields.get, FLAGS)])


def disassemble(cpu, data, every):
    found = encodings.decode_image(cpu.cpu, data)
    if found is None or found.size != len(data):
        raise ValueError(f"not one image instruction of {cpu.name}")
    readings = encodings.image_readings(found)
    if not readings:
        raise ValueError(f"no variant of {found.row.mnemonic} has these sizes")
    texts = [text(cpu, found, readings[0])]
    for reading in readings[1:] if every else ():
        with contextlib.suppress(ValueError):  # A longer address may run out of registers.
            texts.append(text(cpu, found, reading))
    return " | ".join(texts)


def main():
    cpus = {cpu.name: cpu for cpu in processors.Processors if cpu.images}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", required=True, choices=cpus, metavar="CPU", help="such as gfx1100")
    parser.add_argument("--all", action="store_true", help="print every text that has the bytes")
    args = parser.parse_args()
    sys.stdin.reconfigure(errors="replace")
    for line in sys.stdin:
        try:
            print(disassemble(cpus[args.cpu], bytes.fromhex(line), args.all))
        except ValueError as error:
            print(f"; cannot decode {line.strip()!a}: {error}")


if __name__ == "__main__":
    main()
