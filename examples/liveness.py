#!/usr/bin/env python3
"""Build the control-flow graph of each AMDGPU kernel, and report its registers and instructions.

FILE is a code object, an offload bundle, or a library or an archive that holds some. This program
knows no instruction by name: each says itself where it goes, and what it reads and writes.
"""

import argparse
import signal
from collections import Counter
from dataclasses import dataclass, field

import tablegen

FILES = ("s", "v", "a")


@dataclass
class Block:
    """Instructions that run one after another. A register is a pair of its file and its number."""

    instructions: list = field(default_factory=list)
    successors: list = field(default_factory=list)
    live_in: set = field(default_factory=set)


def graph_of(instructions, isa):
    """Return the blocks of a function, by their addresses."""
    starts = {instructions[0].address}
    for it in instructions:
        if isa.Effect.BRANCH in it.effects or not it.falls_through:
            starts |= {it.target, it.address + it.size}
    blocks = {}
    for it in instructions:
        if it.address in starts:
            block = blocks[it.address] = Block()
        block.instructions.append(it)
    for block in blocks.values():
        last = block.instructions[-1]
        addresses = [last.address + last.size] if last.falls_through else []
        if isa.Effect.BRANCH in last.effects:
            # A jump through a register may arrive anywhere.
            addresses += blocks if last.target is None else [last.target]
        block.successors = [blocks[address] for address in addresses if address in blocks]
    return blocks


def each_of(registers):
    """Return the single registers that some runs and parts of registers lie in."""
    wholes = [register.whole for register in registers if register.file.name in FILES]
    return {(each.file.name, each.first + n) for each in wholes for n in range(each.size)}


def named_registers(instructions, isa):
    """Return those that the code names, and so that the kernel must have."""
    used = {register for it in instructions for register in (*it.reads, *it.writes)}
    return each_of(register for register in used if isa.Access.ANY not in register.access)


def scalars_beyond(instructions, target):
    """Return how many scalar registers a kernel needs after its own, for those with names."""
    files = {register.file.name for it in instructions for register in (*it.reads, *it.writes)}
    return 4 if "xnack+" in target else 2 if "vcc" in files else 0


def most_live(blocks, existing):
    """Return, for each file, the most registers that hold a value which is still to be read."""
    uses = {
        address: [(each_of(it.reads) & existing, each_of(it.writes)) for it in block.instructions]
        for address, block in blocks.items()
    }

    def backwards(address):
        live = set().union(*(block.live_in for block in blocks[address].successors))
        for reads, writes in reversed(uses[address]):
            live = live - writes | reads
            yield live

    is_settled = False
    while not is_settled:
        is_settled = True
        for address, block in reversed(blocks.items()):
            *_, live = backwards(address)
            is_settled, block.live_in = is_settled and live == block.live_in, live
    most = Counter()
    for address in blocks:
        for live in backwards(address):
            most |= Counter(file for file, _ in live)
    return most


def report(function, target, isa):
    lines = [line for line in function.lines() if line.kind in ("instruction", "unknown")]
    instructions = [line.instruction for line in lines]
    if not instructions or None in instructions:
        print("  it has no code, or some that is unknown or not modelled")
        return
    blocks, named = graph_of(instructions, isa), named_registers(instructions, isa)
    edges = sum(len(block.successors) for block in blocks.values())
    print(f"  {len(instructions)} instructions, {len(blocks)} blocks, {edges} edges")
    if any(isa.Effect.CALL in it.effects for it in instructions):
        print("  it calls other code, whose registers are not counted")
    most, kernel = most_live(blocks, named), function.kernel
    for file, stated in zip(FILES, (kernel.sgprs, kernel.vgprs, kernel.agprs), strict=True):
        count = max((number + 1 for name, number in named if name == file), default=0)
        count += scalars_beyond(instructions, target) if file == "s" else 0
        if count or stated:
            print(f"  {file}: {count} used, {stated} in the metadata, at most {most[file]} live")
    for family, count in Counter(it.attributes.family for it in instructions).most_common():
        print(f"{count:9} {family}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--on", metavar="TARGET", help="only this one, such as gfx90a:xnack-")
    arguments = parser.parse_args()
    try:
        file = tablegen.read_code("amdgpu", arguments.file, on=arguments.on)
        kernels = [(code, each) for code in file for each in code.functions if each.kernel]
        if not kernels:
            parser.error(f"{arguments.file} has no kernels")
        for code, function in kernels:
            print(f"{function.name} ({code.target})")
            report(function, code.target, file.isa)
    except tablegen.TablegenError as failure:
        parser.exit(2, f"{failure}\n")


if __name__ == "__main__":
    if hasattr(signal, "SIGPIPE"):  # So that a reader such as `head` can leave early.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    main()
