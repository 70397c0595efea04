"""`tablegen check`: an instruction set against llvm-mc."""

import argparse
import sys

from tablegen.checker import WORDS, check
from tablegen.checker.text import result_lines
from tablegen.cli import machine, options
from tablegen.output.console import print_report
from tablegen.tools.llvm_mc import LlvmMc


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Compare an instruction set with llvm-mc, on every form and at random."
    parser.epilog = """\
Words go to both disassemblers, and their texts to both assemblers. The exit status is 1 if some
answers differ.

examples:
  tablegen check riscv --on rv64gc --llvm-mc llvm-mc-22 --triple riscv64 --mattr +m,+a,+f,+d,+c
  tablegen check amdgpu --on gfx900 --llvm-mc llvm-mc-22 --triple amdgcn"""
    options.add_source(parser)
    machine.add_choice(parser)
    add = parser.add_argument
    add("--llvm-mc", metavar="PROGRAM", required=True, help="the llvm-mc to run")
    add("--triple", required=True, help="its target, such as riscv64")
    add("--mcpu", metavar="CPU", default="", help="its processor (default: REV, if it knows that)")
    add("--mattr", metavar="+A,-B", action="append", default=[], help="its features")
    add("--no-aliases", action="store_true", help="print instructions under their own names")
    add("--words", metavar="N", type=_count, default=WORDS, help=f"random words (default: {WORDS})")
    add("--seed", metavar="N", type=_count, default=0, help="chooses other random values")
    add("--full", action="store_true", help="give an example for every instruction that differs")


def _count(typed: str) -> int:
    if not typed.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number such as 0 or 1000, not '{typed}'")
    return int(typed)


def run(args: argparse.Namespace) -> int:
    """Print the differences, and a summary."""
    llvm = LlvmMc(args.llvm_mc, args.triple, args.mcpu, ",".join(args.mattr), not args.no_aliases)

    asked = args.source, llvm, args.on, args.features, args.defines
    result = check(*asked, words=args.words, seed=args.seed, strict=args.strict)
    if result.llvm.cpu != args.mcpu:
        print(f"tablegen: using --mcpu {result.llvm.cpu}, the revision's name", file=sys.stderr)
    print_report("".join(f"{line}\n" for line in result_lines(result, args.full)))
    return int(bool(result.groups))
