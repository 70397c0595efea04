"""The memory model against what llc emits, on every processor of each release."""

import inspect
import json
import random
from functools import cache

import pytest

from tablegen.query import search
from tests.conformance.support import memory_model_targets, releases_of
from tests.support import run_tablegen
from tests.support.generated import AMDGPU_TABLES, Generated, generated

# Each argument of `MemoryModel`, and its enum if it has one.
ARGUMENTS = {
    "cpu": "Processor",
    "tgsplit": None,
    "cumode": None,
    "op": "MemoryOp",
    "addrspace": "AddressSpace",
    "ordering": "AtomicOrdering",
    "failure_ordering": "AtomicOrdering",
    "scope": "SyncScope",
    "returns": None,
    "volatile": None,
    "nontemporal": None,
}
RESULTS = ("cache_bits", "before", "after")
MODES = ("tgsplit", "cumode")
RELEASES = releases_of("memory_model")
every_release = pytest.mark.parametrize("llvm", RELEASES)

# Reads a line of numbers, -1 for null, and prints the result as JSON.
DRIVER = r"""
#include <stdio.h>
#include "amdgpu/memory_model.h"

#define OPTIONAL(i) a[i] >= 0, a[i] >= 0 ? a[i] : 0
#define PRINT(list, end)                                     \
  for (int i = 0; i < found->list.count; i++)                \
    printf("%s\"%s\"", i ? "," : "", found->list.items[i]);  \
  printf(end)

int main(void) {
  for (long a[11];;) {
    for (int i = 0; i < 11; i++)
      if (scanf("%ld", &a[i]) != 1)
        return 0;
    const MemorySequence *found = MemoryModel(a[0], a[1], a[2], a[3], OPTIONAL(4), a[5],
                                              OPTIONAL(6), OPTIONAL(7), OPTIONAL(8), a[9], a[10]);
    printf(found ? "[[" : "null\n");
    if (found) {
      PRINT(cache_bits, "],[");
      PRINT(before, "],[");
      PRINT(after, "]]\n");
    }
  }
}
"""


@cache
def targets_of(llvm):
    """Map a processor and its modes to its rows. One that was dropped keeps its last rows."""
    found = {}
    for release in (release for release in RELEASES if release <= max(llvm, RELEASES[0])):
        for target, rows in memory_model_targets(release).items():
            cpu, _, mode = target.partition("+")
            found[cpu, *(name == mode for name in MODES)] = rows
    return found


def answers_of(targets):
    """Map the arguments of each row to its results."""
    accesses = {
        id(rows): {
            tuple(map(row.get, list(ARGUMENTS)[3:])): tuple(tuple(row[name]) for name in RESULTS)
            for row in rows
        }
        for rows in {id(rows): rows for rows in targets.values()}.values()
    }
    return {
        target + access: answer
        for target, rows in targets.items()
        for access, answer in accesses[id(rows)].items()
    }


@cache
def complete(llvm):
    return answers_of(targets_of(llvm))


def look_up(llvm, keys):
    """Return the answer to each key, on which Python and C agree. A member may be a number."""
    code = generated(AMDGPU_TABLES, llvm=llvm)
    module = code.module("memory_model")
    enums = [name and getattr(module, name) for name in ARGUMENTS.values()]
    calls = [
        [enum[x] if isinstance(x, str) else x for enum, x in zip(enums, key, strict=True)]
        for key in keys
    ]
    in_python = [module.memory_model(*call) for call in calls]
    lines = (" ".join(str(-1 if x is None else int(x)) for x in call) for call in calls)
    printed = map(json.loads, code.run_c(DRIVER, "\n".join(lines)).splitlines())
    assert in_python == [result and tuple(map(tuple, result)) for result in printed]
    return dict(zip(keys, in_python, strict=True))


@every_release
def test_the_table_has_exactly_the_rows_of_llc(llvm):
    rows = generated(AMDGPU_TABLES, llvm=llvm).model.tables["MemoryModel"].rows
    assert {row[: len(ARGUMENTS)]: row[len(ARGUMENTS) :] for row in rows} == complete(llvm)


@pytest.mark.parametrize("llvm", [9, 15])
def test_earlier_releases_keep_the_names_and_give_no_answer(llvm):
    code, of_19 = generated(AMDGPU_TABLES, llvm=llvm), generated(AMDGPU_TABLES, llvm=19).model
    ours = code.model
    output = next(o for o in of_19.outputs() if o.name == "memory_model")
    assert [name for name in (*output.tables, "MemoryModel") if ours.tables[name].rows] == []
    assert all(ours.enums[name].members == of_19.enums[name].members for name in output.enums)
    keys = random.Random(0).sample(list(complete(19)), 100)
    assert look_up(llvm, keys) == dict.fromkeys(keys)
    assert "is not modelled" in inspect.getsource(code.module("memory_model"))
    for conditions, where in ((["cpu=gfx900"], "gfx900"), (["op=fence"], "any revision")):
        found = search(ours, ours.tables["MemoryModel"], conditions)
        assert (found.rows, found.remarks) == ([], [f"MemoryModel is not modelled on {where}"])


@every_release
def test_generated_code_gives_every_row_of_each_model_and_some_of_each_processor(llvm):
    one_of_each = {id(rows): (target, rows) for target, rows in targets_of(llvm).items()}
    expected = answers_of(dict(one_of_each.values()))
    expected |= random.Random(0).sample(list(complete(llvm).items()), 5000)
    assert look_up(llvm, list(expected)) == expected


@every_release
def test_generated_code_misses_what_llc_lacks(llvm):
    rng, keys = random.Random(0), list(complete(llvm))
    values = [list(dict.fromkeys(column)) for column in zip(*keys, strict=True)]
    values[0] = list(generated(AMDGPU_TABLES, llvm=llvm).model.enums["Processor"].members)
    changed = []
    for key in rng.sample(keys, 10_000):
        position = rng.randrange(len(ARGUMENTS))
        changed.append((*key[:position], rng.choice(values[position]), *key[position + 1 :]))
    expected = {key: complete(llvm).get(key) for key in changed}
    assert sum(answer is None for answer in expected.values()) > 2000
    assert look_up(llvm, changed) == expected


def test_a_dropped_processor_gains_no_scope():
    """Not even in an address space that would narrow it to a scope that the processor has."""
    load = (False, False, "load", "local", "acquire", None, "cluster", None, False, False)
    found = look_up(22, [("gfx940", *load), ("gfx942", *load)])
    assert list(found.values()) == [None, complete(22)["gfx942", *load]]


@every_release
def test_released_enum_numbers_stay(llvm):
    levels = ["singlethread", "wavefront", "workgroup", "agent", "system"]
    models = "10 10_CUMODE 11 11_CUMODE 12 12_CUMODE 6 7 90A 90A_TGSPLIT"
    models += " 940 940_SC0_SC1 940_SC0_SC1_TGSPLIT 940_TGSPLIT"
    released = {
        "SyncScope": [*levels, *(f"{level}-one-as" for level in levels)],
        "CacheModel": [f"GFX{name}" for name in models.split()],
        "MemoryOp": ["atomicrmw", "cmpxchg", "fence", "load", "store"],
    }
    for enum, members in released.items():
        assert generated(AMDGPU_TABLES, llvm=llvm).numbers(enum, members) == list(
            range(len(members))
        )


def test_numbers_that_are_no_member_are_misses():
    key = ("gfx942", False, False, "cmpxchg", "flat", "acquire", "acquire", "agent", True)
    key += (False, False)
    keys = [
        (*key[:position], number, *key[position + 1 :])
        for position, enum in enumerate(ARGUMENTS.values())
        for number in (100, 256, 257, 2**32 + 1)
        if enum
    ]
    assert look_up(22, [key, *keys]) == {key: complete(22)[key]} | dict.fromkeys(keys)


def test_the_c_helper_takes_the_prefix(tmp_path):
    program = r"""
        #include <stdio.h>
        #include "amdgpu/memory_model.h"

        int main(void) {
          const my_MemorySequence *found =
              my_MemoryModel(my_gfx700, 0, 0, my_MEMORY_OP_fence, 0, 0, my_ORDERING_release, 0, 0,
                             1, my_SYNC_SCOPE_agent_one_as, 0, 0, 0, 0);
          return fputs(found->before.items[0], stdout) < 0;
        }
    """
    prefixed = Generated(generated(AMDGPU_TABLES).model, tmp_path, c_prefix="my_")
    assert prefixed.run_c(program) == "wait vmcnt"


def test_a_query_prints_the_reference_rows():
    wanted = {"op": "load", "ordering": "acquire", "scope": "agent"}
    conditions = [f"{name}={value}" for name, value in wanted.items()]
    run = run_tablegen(
        "query",
        "amdgpu",
        "MemoryModel",
        "cpu=gfx942",
        "tgsplit=false",
        *conditions,
        "--format=jsonl",
    )
    target = {"cpu": "gfx942", "tgsplit": False, "cumode": False}
    rows = [row for row in memory_model_targets(22)["gfx942"] if wanted.items() <= row.items()]
    expected = [json.dumps(target | row) for row in rows]
    assert len(expected) == 4
    assert sorted(json.dumps(json.loads(row)) for row in run.stdout.splitlines()) == sorted(
        expected
    )


@pytest.mark.parametrize(
    ("condition", "message"),
    [("scope=device", "SyncScope has no 'device'"), ("ordering=release", "no row")],
)
def test_a_query_has_no_default_answer(condition, message):
    run = run_tablegen("query", "amdgpu", "MemoryModel", "cpu=gfx942", "op=load", condition)
    assert (run.returncode, run.stdout) == (1, "")
    assert message in run.stderr


@pytest.mark.parametrize(("llvm", "writes_back"), [(19, True), (22, False)])
def test_a_release_to_an_agent_on_gfx12_follows_the_parameter(llvm, writes_back):
    access = ["cumode=false", "addrspace=global", "scope=agent", "op=store", "ordering=release"]
    run = run_tablegen("query", "amdgpu", "MemoryModel", f"-Dllvm={llvm}", "cpu=gfx1200", *access)
    assert (run.returncode, "global_wb" in run.stdout) == (0, writes_back)
