"""Writes lines from nothing but what a form's page says, and puts them to an assembler."""

import json
import re
from collections import defaultdict
from functools import cache, partial
from random import Random
from typing import NamedTuple

from measure.llvm import attempt
from tests.site.support import cells

NUMBER = r"-?(?:0x[0-9a-f]+|\d+)"
NOTED = re.compile(r"(.*?)(?: \((?:(?:aligned to|steps of) (\w+)|(any alignment|with gaps))\))?")
INLINE = re.compile(rf"(?<![\w.])({NUMBER})…({NUMBER})(?![\w.])")
EITHER = re.compile(r"«([^«»]*)»(\??)")
STAND_IN = re.compile("«(x|reg|const)»")
CONSTANT = re.compile(r"[-|]*\d|.*\(")
WRAPPING = re.compile(r"^[-|]*(\w+\()?|[|)]*$")
LONG = re.compile(r"0x[0-9a-f]{9,}")
MOST_MEMBERS = 1100
ATTEMPTS = 8


def moved(name, last, by):
    """Return the name that lies some way on from the first of a run."""
    pairs = zip(re.split(r"(\d+)", name), re.split(r"(\d+)", last), strict=True)
    return "".join(a if a == b else str(int(a) + by) for a, b in pairs)


def run_of(entry):
    """Return how far a run goes, its step, and a function that spells what lies some way on."""
    text, step, _ = NOTED.fullmatch(entry).groups()
    if found := INLINE.search(text):
        first, last, style = int(found[1], 0), int(found[2], 0), "#x" if "x" in found[0] else "d"
        before, after = text[: found.start()], text[found.end() :]
        return last - first, int(step or "1", 0), lambda by: f"{before}{first + by:{style}}{after}"
    first, last = text.split("…")
    pairs = zip(re.findall(r"\d+", first), re.findall(r"\d+", last), strict=True)
    return (
        max(int(b) - int(a) for a, b in pairs),
        int(step or "1", 0),
        lambda by: moved(first, last, by),
    )


@cache
def members(entry, only_ends=False):
    """Return the texts of an entry. Of a long run, or one with gaps, just the ends."""
    if found := EITHER.search(entry):
        ways = [*found[1].split(" | "), *[""] * len(found[2])]
        texts = (entry[: found.start()] + way + entry[found.end() :] for way in ways)
    elif "…" in entry:
        length, step, spell = run_of(entry)
        is_long = only_ends or length > MOST_MEMBERS or entry.count("…") > 1 or "gaps" in entry
        texts = map(spell, [0, length] if is_long else range(0, length + 1, step))
    else:
        return (entry,)
    return tuple(dict.fromkeys(each for text in texts for each in members(text, only_ends)))


@cache
def texts_of(entries, only_ends=False):
    plain = [t for e in entries if not STAND_IN.search(e) for t in members(e, only_ends)]
    kinds = {"x": plain, "const": list(filter(CONSTANT.match, plain))}
    kinds["reg"] = [text for text in plain if text not in kinds["const"]]
    wrappers = (STAND_IN.split(entry) for entry in entries if STAND_IN.search(entry))
    return plain + [a + text + b for a, kind, b in wrappers for text in kinds[kind]]


class Claim(NamedTuple):
    """That an operand can be a text in some circumstance, and that it cannot be `wrong` there."""

    page: "FormPage"
    operand: int
    when: dict
    text: str
    wrong: str = ""

    def __str__(self):
        return f"{self.page.mnemonic} {self.page.operands[self.operand]['name']} {self.text}"


class FormPage:
    def __init__(self, form, pool):
        self.mnemonic, self.pool = form["name"] + form.get("suffix", ""), pool
        self.is_alias, syntax = form["alias"], pool[form["syntax"]]
        self.lines, self.operands = pool[syntax["lines"]], [pool[at] for at in syntax["operands"]]
        self.cases = [list(self.cases_of(operand)) for operand in self.operands]
        pieces = [[p[1] if isinstance(p, list) else p for p in n["pieces"]] for n in self.lines]
        self.in_line = [list({p: 0 for p in each if isinstance(p, int)}) for each in pieces]

    def cases_of(self, operand):
        for case in operand["cases"]:
            entries = (*self.pool[case["choices"]], *self.pool[operand["always"]])
            for when in case["when"] or [{"lines": [], "others": []}]:
                yield entries, case.get("absent", False), when

    def claims(self):
        """Yield a claim for each word and each end of each run, and for a value between steps."""
        for operand, cases in enumerate(self.cases):
            for entries, _, when in cases:
                claim = Claim(self, operand, when, "")
                yield from (claim._replace(text=text) for text in texts_of(entries, True))
                for entry in (entry for entry in entries if entry.count("…") == 1):
                    _, step, free = NOTED.fullmatch(entry).groups()
                    first, second = map(run_of(entry)[2], (0, 1))
                    if free == "any alignment":
                        yield claim._replace(text=second)
                    # An alias with another value may be the instruction itself. Nor do the long
                    # steps of a literal claim that nothing lies between.
                    elif str(step).isdigit() and not (self.is_alias or second in texts_of(entries)):
                        yield claim._replace(text=first, wrong=second)

    def writers(self, operand, when, text, turn):
        """Yield lines that the page allows, each as a function of the text of one operand."""
        random, bare = Random(turn), WRAPPING.sub("", text)

        def pick(place, values):
            if "" in values and (turn < 2 or random.random() < 0.7):
                return ""
            # Operands lie apart, then are alike with signs and without, and then are anything.
            if turn == 2 and text in values:
                return text
            # A long number is taken to lie between the ends of a run of them.
            if turn == 3 and (
                bare in values or (LONG.match(bare) and any(map(LONG.match, values)))
            ):
                return bare
            at = {0: 33 * place + 10, 1: 0}.get(turn, random.randrange(1000))
            return values[at % min(len(values), 30 if turn % 2 else 250)]

        for line in when["lines"] or range(len(self.lines)):
            there = self.in_line[line]
            for start in self.lines[line]["when"] or [{"others": []}] if operand in there else ():
                others = [*start["others"], *when["others"]]
                allowed = self.narrowed(line, {}, others, [(operand, [text])])
                if found := self.settled(line, [at for at in there if at != operand], allowed):
                    texts = {at: pick(there.index(at), values) for at, values in found.items()}
                    yield partial(self.written, line, texts, operand)

    def narrowed(self, line, allowed, others, own):
        allowed = dict(allowed)
        listed = (
            (o["operand"], [""] * o.get("absent", 0) + texts_of(tuple(self.pool[o["choices"]])))
            for o in others
        )
        for at, values in [*listed, *own]:
            if at in self.in_line[line]:
                kept = set(allowed.get(at, values))
                allowed[at] = [each for each in values if each in kept]
        return allowed if all(allowed.values()) else None

    def settled(self, line, waiting, allowed):
        """Choose a case for each operand that is waiting, and return what is then left of each."""
        if not waiting or allowed is None:
            return allowed
        at, *rest = waiting
        optional = [p[1] for p in self.lines[line]["pieces"] if isinstance(p, list)]
        for entries, absent, when in self.cases[at]:
            if line in (when["lines"] or [line]):
                may_lack = absent or (self.operands[at]["modifier"] and at in optional)
                own = [(at, [""] * may_lack + texts_of(entries))]
                narrower = self.narrowed(line, allowed, when["others"], own)
                if found := self.settled(line, rest, narrower):
                    return found
        return None

    def written(self, line, texts, operand, text):
        def spelt(piece):
            if isinstance(piece, list):
                return "".join(map(spelt, piece)) if spelt(piece[1]) else ""
            return piece if isinstance(piece, str) else text if piece == operand else texts[piece]

        return self.mnemonic + "".join(map(spelt, self.lines[line]["pieces"]))


def forms_with_pool(page):
    """Return the forms of a site that can be typed by themselves, and what they share."""
    data = json.loads(page.evaluate("async () => JSON.stringify(await unpacked('pages'))"))
    forms, pool = (form for each in data["pages"] for form in each["forms"]), data["pool"]
    return [f for f in forms if not (f.get("slot") or "onlyPrinted" in pool[f["syntax"]])], pool


def claims_in(forms, pool):
    return [claim for form in forms for claim in FormPage(form, pool).claims()]


def can_be(form):
    """Return what a form's table shows for each operand."""
    return {row[0]: row[-1].strip() for row in cells(form, ".operands tbody tr")}


def llvm_mc(*options):
    """Return a function that gives those of some lines that assemble."""

    def takes(lines):
        done = attempt("llvm-mc-22", *options, stdin="".join(f"{line}\n" for line in lines))
        refused = {int(n) for n in re.findall(r"(?m)^<stdin>:(\d+):\d+: error", done.stderr)}
        assert done.returncode == bool(refused), done.stderr[-500:]
        return {line for number, line in enumerate(lines, 1) if number not in refused}

    return takes


def false_claims(claims, takes):
    """Return those that an assembler does not bear out, each with a line.

    A value is legal if any line with it is, so other values of the other operands are tried too.
    """
    false, first_lines, waiting = [], {}, dict(enumerate(claims))
    for turn in range(ATTEMPTS):
        asked = defaultdict(list)
        for number, (page, operand, when, text, wrong) in waiting.items():
            if write := next(page.writers(operand, when, text, turn), None):
                asked[write(text), write(wrong or text)].append(number)
                first_lines.setdefault(number, write(text))
        taken = takes(list({each: None for pair in asked for each in pair})) if asked else ()
        for (right, wrong), numbers in asked.items():
            for claim in map(waiting.pop, numbers if right in taken else ()):
                if claim.wrong and wrong in taken:
                    false.append(f"{claim}, but not {claim.wrong}: {wrong}")
    return false + [f"{claim}: {first_lines.get(number)}" for number, claim in waiting.items()]
