"""The report between two processors, against what llvm-mc does with the old one's lines."""

import json
import re
import subprocess
from collections import Counter, defaultdict
from functools import cache

import pytest
from tablegen.bundled.amdgpu import isa

from tablegen import diff
from tablegen.tools.llvm_mc import LlvmMc
from tests.support import REFERENCE, needs_llvm, reference
from tests.support.models import amdgpu

PAIRS = [("gfx1030", "gfx1100"), ("gfx1100", "gfx1200"), ("gfx803", "gfx900")]
WORD = re.compile(r"-?\w+\[\d+:\d+\]|-?[\w.]+")


@cache
def report(old, new):
    return diff(amdgpu(), from_=old, to=new)


def words_of(text):
    return " ".join(text.split())


@cache
def examples():
    """Return, by processor, the bytes of each line that LLVM prints and assembles back."""
    found = defaultdict(dict)
    for name in ("census", "cases", "spellings", "real"):
        for row in reference(f"isa/{name}.jsonl"):
            if row["verdict"] == "round_trip":
                found[row["machine"]][row["text"]] = bytes.fromhex(row["bytes"])
    return found


def assembled(cpu, lines):
    """From GFX12 on, LLVM takes a named half only with true16, which the report says is lost."""
    found = LlvmMc("llvm-mc-22", "amdgcn", cpu).assemble(lines)
    if cpu.startswith("gfx12"):
        named = LlvmMc("llvm-mc-22", "amdgcn", cpu, "+real-true16").assemble(lines)
        return found, [plain or other for plain, other in zip(found, named, strict=True)]
    return found, found


def in_run(word, value):
    """Say whether a word is one of a run such as `v128…v255` or `v[1:2], v[3:4]…v[253:254]`."""

    def parts(name):
        first, *last = map(int, re.findall(r"\d+", name))
        return (re.sub(r"\d+", "", name), [n - first for n in last]), first

    if "…" not in value or not re.search(r"\d", word):
        return word == value
    (shape, first), *others = map(parts, re.split(", |…", value))
    step = others[0][1] - first if others[1:] else 1
    own, number = parts(word)
    return own == shape and number in range(first, others[-1][1] + 1, step)


def numbers_of(value):
    """Return the runs of `offset:0…4095` or `sendmsg(_,1|4…7)`, and a pattern for their place."""
    lead, runs = re.fullmatch(r"(.*[:(\[,]|)([-\dxa-f…|]+)(?: by \d+)?[)\]]*", value).groups()
    ends = ([int(end, 0) for end in run.split("…")] for run in runs.split("|"))
    place = re.escape(lead).replace("_,", "[^,]+, ?") if lead else r"(?<![\w.:\[])"
    return [range(each[0], each[-1] + 1) for each in ends], rf"{place}(-?(?:0x\w+|\d+))(?![\w.])"


def is_numbers(row):
    pattern = r"(.*[:(\[,]|)-?\d[-\dxa-f…|]*( by \d+)?[)\]]*"
    return row["number"] is None and re.fullmatch(pattern, row["value"] or "")


def words_in(text):
    return [word if re.match(r"-\d", word) else word.lstrip("-") for word in WORD.findall(text)]


class Checklist:
    """What a porter can tell from the JSON report alone."""

    def __init__(self, old, new):
        self.machines = [isa.Machine(isa.Revision[name]) for name in (old, new)]
        found = report(old, new)
        rows = found.tables["Instructions"]
        self.gone = {row["mnemonic"] for row in rows.removed}
        self.changed = {each.old_row["mnemonic"]: each for each in rows.changed}
        data = found.to_dict()
        self.layouts = {(each["old"], each["new"]): each for each in data.get("layouts", ())}
        self.forms, self.values = defaultdict(dict), defaultdict(list)
        for each in getattr(found.tables.get("InstructionForms"), "changed", ()):
            self.forms[each.row["mnemonic"]].update(each.fields)
        table = data["tables"]["OperandValues"]
        pairs = [(row, None) for row in table["removed"]] + [(None, row) for row in table["added"]]
        for each in table["changed"]:
            sides = ({n: pair[side] for n, pair in each["fields"].items()} for side in (0, 1))
            pairs.append(tuple(each["identity"] | side for side in sides))
        for pair in pairs:
            for mnemonic in (pair[0] or pair[1])["instructions"]:
                self.values[mnemonic].append(pair)

    def renamed(self, text, instruction):
        for name in (each.mnemonic.name for each in instruction.operations):
            if change := self.changed.get(name):
                suffix = r"(?=(_e32|_e64|_sdwa|_dpp)*( |$))"
                text = re.sub(rf"\b{name}{suffix}", change.row["mnemonic"], text)
        return text

    def refusals(self, instruction, line):
        """Yield the rows that say that a line fails, and whether each is sure to."""
        for old, new in self.values[str(instruction).split()[0]]:
            row = new or old
            texts = [each.text for each in instruction.operands if each.role == row["operand"]]
            if row["operand"] == "modifiers":
                texts = [each.text for each in instruction.modifiers]
            text = " ".join(texts)
            if not row["refuses"]:
                continue
            if row["rule"]:
                is_about = self.reason(line).startswith(row["rule"])
            elif row["operand"] in ("suffix", "together"):
                is_about = True
            elif new and new["required"]:
                is_about = new["value"] not in words_in(text)
            elif row["value"] is None:
                is_about = bool(texts)
            elif is_numbers(old):
                had, place = numbers_of(old["value"])
                has = numbers_of(new["value"])[0] if new else []
                numbers = [int(each, 0) for each in re.findall(place, text)]
                is_about = any(
                    any(n in run for run in had) and not any(n in run for run in has)
                    for n in numbers
                )
            else:
                is_about = any(in_run(word, row["value"]) for word in words_in(text))
            if is_about:
                yield row, row["operand"] != "together"

    def reason(self, line):
        try:
            self.machines[1].assemble(line)
        except ValueError as failure:
            return failure.reason
        return ""

    def unexplained_bits(self, old, new):
        """Return the fields whose new values the report gives no cause for."""
        change = self.changed.get(old.mnemonic.name)
        told = {*(change.fields if change else ()), *self.forms[new.mnemonic.name]}
        layout = self.layouts.get((old.layout.name, new.layout.name), {"fields": {}})
        is_other_form = (old.layout.name, old.size) != (new.layout.name, new.size)
        if is_other_form and (layout["fields"] or told & {"format", "forms", "bytes", "operands"}):
            return set()
        fixed = self.forms[new.mnemonic.name].get("fixed", ({}, {}))
        known = {*layout["fields"], *fixed[0], *fixed[1], *(["op"] if "opcode" in told else [])}
        differing = {n for n, v in old.fields.items() if new.fields.get(n, v) != v} - known
        for was, now in filter(all, self.values[str(old).split()[0]]):
            for name in [*differing]:
                if self.explains(was, now, old, name, new.fields[name]):
                    differing.remove(name)
        if not differing and old.fields == new.fields and not layout.get("frame") and not known:
            return {"no field"}
        return differing

    @staticmethod
    def explains(was, now, old, field, value):
        words = words_in(str(old))
        if was["operand"] == "together":
            return was["value"].startswith(f"{field} for '")
        if was["bits"] or (is_numbers(was) and field == "simm16"):
            return field == (was["bits"] or field).partition("[")[0]
        is_shown = was["value"] and any(in_run(word, was["value"]) for word in words)
        numbers = was["number"], now["number"]
        return numbers[0] != numbers[1] and (is_shown or numbers == (old.fields[field], value))


def outcomes(old, new):
    """Return the lines of `old`, by what llvm-mc makes of them on `new` and the report says."""
    checklist, found = Checklist(old, new), defaultdict(list)
    decoded = [checklist.machines[0].decode(data) for data in examples()[old].values()]
    lines = list(map(checklist.renamed, examples()[old], decoded))
    for instruction, line, plain, answer in zip(
        decoded, lines, *assembled(new, lines), strict=True
    ):
        rows = list(checklist.refusals(instruction, line))
        if any(each.mnemonic.name in checklist.gone for each in instruction.operations):
            kind = "gone"
        elif not answer:
            kind = "refused" if rows else "refused, and the report is silent"
        elif any(is_sure for _, is_sure in rows) and plain and not checklist.reason(line):
            kind = "taken, and the report says it is not"
        elif answer.data == instruction.data or rows:
            kind = "taken"
        elif fields := checklist.unexplained_bits(
            instruction, checklist.machines[1].decode(answer.data)
        ):
            kind = f"other {', '.join(sorted(fields))}, and the report is silent"
        else:
            kind = "other bytes"
        found[kind].append(line)
    return found


@needs_llvm
@pytest.mark.parametrize(("old", "new"), PAIRS)
def test_each_line_that_llvm_refuses_or_encodes_otherwise_is_explained(old, new):
    found = outcomes(old, new)
    assert {kind: lines[:3] for kind, lines in found.items() if "report" in kind} == {}
    assert min(len(found[kind]) for kind in ("refused", "taken", "other bytes")) > 100


def test_the_values_that_a_porter_meets_are_named():
    text = words_of(report("gfx1030", "gfx1100").render(full=True))
    for said in (
        "m0 124 → 125 renumbered in",
        "null 125 → 124 renumbered in",
        "vmcnt simm16[15:14, 3:0] → simm16[15:10] moved in s_waitcnt",
        "expcnt simm16[6:4] → simm16[2:0] moved",
        "lgkmcnt simm16[13:8] → simm16[9:4] moved",
        "MSG_GS_DONE gone in message of s_sendmsg, s_sendmsghalt (was 3)",
        "HW_REG_TBA_LO gone in hwreg of s_getreg_b32",
        "param0 gone in target of exp (was 32)",
    ):
        assert said in text
    summary = words_of(report("gfx1030", "gfx1100").render())
    for said in ("m0 124 → 125", "(s_waitcnt)", "param0…param31", "lds (global_load_ubyte +15)"):
        assert said in summary
    assert "operand vaddr5…vaddr11 (image_sample_d" in summary and "some with" not in summary


def test_no_change_is_false():
    gone = {row["mnemonic"] for row in report("gfx1100", "gfx1200").tables["Instructions"].removed}
    assert "s_barrier" in gone and "v_mov_b16" not in gone
    for pair in PAIRS:
        for change in report(*pair).tables["Instructions"].changed:
            lists = [sides for sides in change.fields.values() if isinstance(sides[0], tuple)]
            assert all({*old} != {*new} for old, new in lists)
            assert not (change.row["mnemonic"].startswith("v_cmp") and "writes" in change.fields)


def test_a_renamed_instruction_is_one_change():
    rows = report("gfx1030", "gfx1100").tables["Instructions"]
    renamed = [change.fields.get("mnemonic") for change in rows.changed]
    assert renamed.count(("s_load_dword", "s_load_b32")) == 1
    assert not {"s_load_dword", "s_load_b32"} & {
        r["mnemonic"] for r in (*rows.added, *rows.removed)
    }


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "gfx1100",
            "gfx1200",
            ["new s_add_nc_u64", "gone s_barrier", "renamed s_add_u32 → s_add_co_u32",
             "renumbered v_lshlrev_b64 0x33c → 0x1f", "op 25:18 → 18:13", "generation 11 → 12"],
        ),
        ("gfx90a", "gfx942", ["AtomicInstructions", "fadd"]),
        ("gfx700", "gfx803", ["Instructions: not modelled on gfx700 (only image instructions)"]),
        ("gfx1030", "gfx1100", []),
        ("gfx803", "gfx900", []),
    ],
)  # fmt: skip
def test_a_guide_for_porting_fits_two_screens(old, new, said):
    text = report(old, new).render()
    assert text.count("\n") <= 100 and max(map(len, text.splitlines())) <= 100
    assert [words for words in said if words not in words_of(text)] == []


@needs_llvm
def test_a_report_on_code_counts_what_llvm_lists_and_refuses():
    """The file's kernels have 64 lanes, and keep them on the new processor."""
    path = REFERENCE / "isa/objects/matrix_gfx942.hsaco"
    listing = subprocess.run(
        ["llvm-objdump-22", "-d", path], capture_output=True, text=True, check=True
    ).stdout
    lines, function = [], None
    for line in listing.splitlines():
        if label := re.fullmatch(r"\w+ <(.*)>:", line):
            function = label[1]
        elif "//" in line:
            lines.append((function, line.partition("//")[0].strip()))
    found = json.loads(diff(amdgpu(), from_="gfx942", to="gfx1100", code=path).render("json"))
    assert found["scope"]["code"]["instructions"] == len(lines)

    rows = found["tables"]["Instructions"]
    renamed = [each for each in rows["changed"] if "mnemonic" in each["fields"]]
    counted = {each["fields"]["mnemonic"][0]: each["functions"] for each in renamed}
    counted |= {row["mnemonic"]: row["functions"] for row in rows["removed"]}
    assert renamed and rows["removed"] and not rows["added"]
    for name, functions in counted.items():
        is_it = re.compile(rf"{name}(_e32|_e64|_sdwa|_dpp)?( |$)").match
        assert functions == Counter(function for function, text in lines if is_it(text))

    llvm = LlvmMc("llvm-mc-22", "amdgcn", "gfx1100", "+wavefrontsize64")
    answers = llvm.assemble([text for _, text in lines])
    refused = Counter(each[0] for each, answer in zip(lines, answers, strict=True) if not answer)
    assert found["scope"]["code"]["to_edit"] == refused
