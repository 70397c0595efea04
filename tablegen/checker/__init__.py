"""Compares an instruction set with llvm-mc, from bytes to text and from text to bytes."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from tablegen import progress
from tablegen.checker.comparing import Referee
from tablegen.checker.results import CheckResult
from tablegen.checker.samples import Sample, Sampler
from tablegen.diagnostics import error
from tablegen.evaluate import load
from tablegen.text import printable
from tablegen.tools.llvm_mc import LlvmMc
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable

WORDS = 10_000
_BATCH = 10_000


def check(
    source: str,
    llvm: LlvmMc,
    on: str | None = None,
    features: Iterable[str] = (),
    defines: Mapping[str, str] | None = None,
    *,
    words: int = WORDS,
    seed: int = 0,
    strict: bool = False,
) -> CheckResult:
    """Compare one machine of some definitions with `llvm`, on every form and on random `words`.

    `on` and `features` choose the machine, as for `disasm`. If `llvm` has no `cpu`, it gets the
    revision's name if it knows that. Raises `TablegenError`.
    """
    version = llvm.version()
    loaded = runnable(source, defines or {}, strict)
    machines = Machines(loaded, on, features)
    revision, machine = machines.given(), machines.asked_for()
    if not llvm.cpu and llvm.knows_processor(revision):
        llvm = replace(llvm, cpu=revision)
    if complaints := llvm.unknown_names():
        raise error(f"'{llvm.program}' says that {printable(complaints[0])}", None, *complaints[1:])

    result = CheckResult(revision, llvm, version)
    described = load(source, defines).instruction_set()
    assert described  # Or it would not have been runnable.
    has, base = (each.name for each in machine.features), machines.base_of(revision)
    longest = loaded.isa_for(revision).MAX_BYTES
    sampler = Sampler(described.narrowed([revision]), base, has, longest, seed)

    def of_forms() -> Iterator[Sample]:
        for form in sampler.forms:
            result.forms += 1
            yield from sampler.of(form)

    referee, samples = Referee(loaded, machine, result), chain(of_forms(), sampler.random(words))
    with progress.doing("asking llvm-mc") as activity:
        while batch := list(islice(samples, _BATCH)):
            referee.compare(batch)
            random = sum(sample.form is None for sample in batch)
            result.random_words += random
            result.form_words += len(batch) - random
            # The command turns the collector off, and parsing leaves cycles.
            gc.collect(0)
            so_far = f"{result.forms:,} forms and {result.random_words:,} of {words:,} random words"
            activity.rename(f"checked {so_far}")
    return result
