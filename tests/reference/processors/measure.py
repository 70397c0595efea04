"""Ask llvm-mc and llc about every gfx processor, and write the answers beside this file.

Run from the repository's root: python -m tests.reference.processors.measure
"""

import gzip
import json
import random
import re
import subprocess
from pathlib import Path

from tests.support import reference

RELEASES = (19, 22)
LAYOUTS = reference("encodings/layouts.json")
OPCODES = reference("encodings/opcodes.json")
REFERENCE_CPUS = list(OPCODES["image_load"])
ASSEMBLED_CASES = 200
RANDOM_CASES = 500

DESCRIPTOR = """\
.amdhsa_kernel k
.amdhsa_next_free_vgpr 8
.amdhsa_next_free_sgpr 8
{}
.end_amdhsa_kernel"""
ACCUM = ".amdhsa_accum_offset 4\n"
RAY_IN_GROUPS = "image_bvh_intersect_ray v[0:3], [v4, v5, v[6:8], v[9:11], v[12:14]], s[0:3]"

STORE_IR = """
define void @f(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p
  ret void
}"""
# Six addresses, in the reverse of the order of their registers.
SAMPLE_IR = """
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler,
                          float %a, float %b, float %c, float %d, float %e, float %f) {
  %v = call float @llvm.amdgcn.image.sample.d.2d.f32.f32.f32(
      i32 1, float %f, float %e, float %d, float %c, float %b, float %a,
      <8 x i32> %image, <4 x i32> %sampler, i1 0, i32 0, i32 0)
  ret float %v
}"""


def run(command, text=""):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def known(release):
    listing = run([f"llc-{release}", "-mtriple=amdgcn", "-mcpu=help"]).stderr
    return re.findall(r"^ +(gfx\S+) +- Select the", listing, re.MULTILINE)


def llvm_mc(release, cpu, lines, *flags):
    command = [f"llvm-mc-{release}", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", *flags]
    return run(command, "\n".join(lines) + "\n")


def rejected(result):
    """The lines of the input, counted from 0, that llvm-mc complained of."""
    numbers = re.findall(r"^<stdin>:(\d+):\d+: (?:error|warning)", result.stderr, re.MULTILINE)
    return {int(number) - 1 for number in numbers}


def assemble(release, cpu, lines):
    """For each line: its printed text, its bytes and its variant, or None if it is rejected."""
    result = llvm_mc(release, cpu, lines, "-show-encoding", "-show-inst")
    found = iter(re.findall(r"\t(.*?) *; encoding: \[(.*)\]\s*; <MCInst #\d+ (\w+)", result.stdout))
    bad, answers = rejected(result), []
    for number in range(len(lines)):
        if number in bad:
            answers.append(None)
        else:
            text, encoding, variant = next(found)
            answers.append((" ".join(text.split()), re.sub("0x|,", "", encoding), variant))
    return answers


def disassemble(cpu, words):
    """For each instruction: llvm-mc's text, or None if it is rejected."""
    marker = "[0x00,0x00,0x80,0xbf]"  # s_nop, which keeps the answers apart
    lines = [f"[{','.join(map(hex, word))}] {marker}" for word in words]
    result = llvm_mc(22, cpu, lines, "--disassemble")
    bad, blocks = rejected(result), result.stdout.split("s_nop 0\n")[:-1]
    assert len(blocks) == len(words), result.stderr[-500:]
    return [
        None if number in bad else " ".join(block.replace(".text", "").split())
        for number, block in enumerate(blocks)
    ]


def features(release, cpu):
    def accepts(*lines):
        return len(rejected(llvm_mc(release, cpu, lines))) < len(lines)

    def image(text):
        return accepts(text, re.sub(r"dmask:\d", r"\g<0> dim:1D", text))

    def descriptor(line):
        texts = (DESCRIPTOR.format(line), DESCRIPTOR.format(ACCUM + line))
        return any(llvm_mc(release, cpu, [text]).returncode == 0 for text in texts)

    def llc(source):
        return run([f"llc-{release}", "-mtriple=amdgcn-amd-amdpal", f"-mcpu={cpu}"], source).stdout

    generation = llvm_mc(release, cpu, [".byte .amdgcn.gfx_generation_number"]).stdout
    extended = image("image_gather4 v[0:3], v8, s[0:7], s[8:11] dmask:1")
    addresses = extended and re.search(r"image_sample_d +v\d+, (.*?), s\[", llc(SAMPLE_IR))[1]
    return {
        "generation": int(generation.split()[-1]),
        "gfx90a_insts": accepts("ds_read_b32 a0, v0"),
        "gfx940_insts": accepts("flat_load_dword v0, v[0:1] sc1"),
        "gfx1250_insts": accepts("s_wait_xcnt 0"),
        "flat": accepts("flat_load_dword v0, v[0:1]"),
        "gds": accepts("ds_add_u32 v0, v1 gds"),
        "tgsplit": descriptor(".amdhsa_tg_split 1"),
        "cumode": descriptor(".amdhsa_workgroup_processor_mode 0"),
        "force_store_sc0_sc1": "sc0 sc1" in llc(STORE_IR),
        "images": image("image_load v0, v8, s[0:7] dmask:1"),
        "extended_images": extended,
        "bvh": accepts("image_bvh_intersect_ray v[0:3], v[4:14], s[0:3]", RAY_IN_GROUPS),
        "tfe": image("image_load v[0:1], v8, s[0:7] dmask:1 tfe"),
        "d16": image("image_load v0, v8, s[0:7] dmask:1 d16"),
        "packed_d16": image("image_load v0, v8, s[0:7] dmask:3 d16"),
        "a16": image("image_load v0, v8, s[0:7] dmask:1 a16"),
        "g16": image("image_sample_d_g16 v0, [v8, v9, v10], s[0:7], s[8:11] dmask:1"),
        "sgprs": next(n for n in (106, 104, 102) if accepts(f"s_mov_b32 s{n - 1}, 0")),
        "ttmps": 16 if accepts("s_mov_b32 ttmp15, 0") else 12,
        "operands_for_six_addresses": addresses.count("v") if addresses else None,
    }


def read(word, pieces):
    value = 0
    for piece in reversed(pieces):
        width = piece["hi"] - piece["lo"] + 1
        value = value << width | word >> piece["lo"] & (1 << width) - 1
    return value


def random_instruction(rng, cases):
    """A reference case in which some fields are changed at random."""
    case = rng.choice(cases)
    layout, word = LAYOUTS[case["format"]], int.from_bytes(bytes.fromhex(case["bytes"]), "little")
    for pieces in rng.sample(list(layout["fields"].values()), rng.randint(1, 4)):
        for piece in pieces:
            word ^= rng.getrandbits(piece["hi"] - piece["lo"] + 1) << piece["lo"]
    extra = read(word, layout["fields"]["nsa"]) if layout["extra_dwords_field"] else 0
    size = layout["bytes"] + 4 * extra
    return (word & (1 << 8 * size) - 1).to_bytes(size, "little")


def disassembled(cpu, cases, count, seed=0):
    """Random instructions: the bytes, llvm-mc's text, and whether that text assembles to them."""
    rng = random.Random(seed)
    words = [random_instruction(rng, cases) for _ in range(count)]
    texts = disassemble(cpu, words)
    again = assemble(22, cpu, [text or "rejected" for text in texts])
    return [
        {"bytes": word.hex(), "asm": text, "exact": bool(back) and back[1] == word.hex()}
        for word, text, back in zip(words, texts, again, strict=True)
    ]


def image_cases(release, cpu, generation):
    """Assemble the text of every reference case, of whichever processor, for this one."""
    cases = [case for other in REFERENCE_CPUS for case in reference(f"encodings/{other}.jsonl")]
    lines = [case["asm"] for case in cases]
    # Each alias once, in place of the spelling that it is printed with.
    for alias, printed in reference("encodings/aliases.json")["gfx1200"].items():
        lines.append(next(s for s in lines if s.startswith(printed + " ")).replace(printed, alias))
    accepted = [
        (line, answer)
        for line, answer in zip(lines, assemble(release, cpu, lines), strict=True)
        if answer
    ]
    # Within a generation, the opcode is in the same bits of every format.
    similar = [name for name in REFERENCE_CPUS if int(name[3:-2]) == generation]
    cases = [case for name in similar for case in reference(f"encodings/{name}.jsonl")]
    pieces = LAYOUTS[cases[0]["format"]]["fields"]["op"]
    opcodes = {
        line.split()[0]: read(int.from_bytes(bytes.fromhex(code), "little"), pieces)
        for line, (_, code, _) in accepted
    }
    sample = random.Random(0).sample(accepted, min(len(accepted), ASSEMBLED_CASES))
    return {
        "opcodes": dict(sorted(opcodes.items())),
        "assembled": [dict(zip(("asm", "bytes", "opcode"), a, strict=True)) for _, a in sample],
        # llvm-mc has no disassembler before GFX8.
        "disassembled": disassembled(cpu, cases, RANDOM_CASES)
        if opcodes and generation > 7
        else [],
    }


def write(name, document):
    text = json.dumps(document, indent=0) + "\n"
    Path(__file__).with_name(name).write_bytes(gzip.compress(text.encode(), mtime=0))


def main():
    releases = {release: known(release) for release in RELEASES}
    processors, groups = {}, {}
    for cpu in sorted({cpu for names in releases.values() for cpu in names}):
        release = max(release for release in RELEASES if cpu in releases[release])
        processors[cpu] = {f"llvm{r}": cpu in releases[r] for r in RELEASES} | features(
            release, cpu
        )
        answers = image_cases(release, cpu, processors[cpu]["generation"])
        groups.setdefault(json.dumps(answers), {"cpus": [], **answers})["cpus"].append(cpu)
    write("features.json.gz", processors)
    write("images.json.gz", list(groups.values()))


if __name__ == "__main__":
    main()
