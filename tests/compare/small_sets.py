"""An instruction set that is small enough to try every line and byte of, and random edits to it.

Names come from short lists, so that an edit often gives two things one text.
"""

import copy

NAMES = ["add", "mov", "put", "inc", "adds", "add+"]
WORDS = ["sp", "pc", "r0", "r3", "1", "5"]
SYNTAXES = [
    "{r(a):w}, {Source(b)}",
    "{r(a):w}, {b}",
    "{r(a):w}, {b + 4}",
    "{r(a):w}, {Address}",
    "{r(a):w}, {b}({r(a)})",
    "{Source(b)}, {r(a)}",
    "{r(a)}",
    "[{a}], {b:#x}",
    "{Source(b)}",
]
CONDITIONS = ["=a != 0", "=a != 1", "=b < 4", "=b % 2 == 0", "=b == 1", "=b != a", "=b > 1"]


def first_set():
    def instruction(name, layout, op, syntax, **more):
        own = {"name": name, "layout": layout, "fixed": {"op": op}, "syntax": SYNTAXES[syntax]}
        return {**own, "unshown": "zero", **more}

    return {
        "features": {"f": "A feature."},
        "revisions": [{"name": "one", "features": []}],
        "registers": {"r": {"names": ["r0", "r1"], "other_names": {}}},
        "layouts": {
            "Short": {
                "bytes": 1,
                "fields": {"op": "7:5", "a": "4:3", "b": "2:0"},
                "trailing": [{"bytes": 1, "fixed": {"7:3": 0}, "fields": {"literal": "2:0"}}],
            },
            # Bit 11 is room for `b` to grow, and bit 14 is ignored.
            "Long": {
                "bytes": 2,
                "fixed": {"7:5": 7, "11": 0, "15": 0},
                "fields": {"op": "2:0", "a": "4:3", "b": "10:8", "m": "12", "n": "13"},
                "trailing": [{"bytes": 1, "fixed": {"7:3": 0}, "fields": {"literal": "2:0"}}],
            },
        },
        "operands": {
            "Source": {
                "fields": ["code"],
                "rules": [
                    {"when": "=code < 2", "syntax": "{r(code[0])}", "accept": []},
                    {"when": "=code == 4", "syntax": "sp", "accept": []},
                    {"when": "=code == 6", "syntax": "{constant(5, '5')}", "accept": []},
                ],
            },
            "Address": {"syntax": "{b}({r(a)})", "accept": []},
            "Flag": {
                "fields": ["bit"],
                "args": ["word"],
                "modifier": True,
                "syntax": "{' {word}' if bit else ''}",
            },
            "Mode": {
                "fields": ["bit"],
                "args": ["word"],
                "rules": [
                    {"when": "=bit == 0", "syntax": "", "accept": [" {word}:0"]},
                    " {word}:1",
                ],
            },
        },
        "instructions": [
            instruction("add", "Short", 0, 0),
            instruction("add", "Long", 0, 2, suffix=".l"),
            instruction("put", "Short", 1, 7, require=["=a != 0"]),
        ],
        "aliases": [],
    }


def toggle(items, item):
    items.remove(item) if item in items else items.append(item)


def remove_one(rng, items):
    if items:
        items.pop(rng.randrange(len(items)))


def any_form(rng, doc):
    return rng.choice(doc["instructions"] + doc["aliases"])


def any_rule(rng, doc):
    return rng.choice(doc["operands"]["Source"]["rules"])


def register(rng, doc):
    names = doc["registers"]["r"]["names"]
    toggle(names, f"r{min(3, len(names) - rng.randrange(2))}")


def register_name(rng, doc):
    doc["registers"]["r"]["other_names"][rng.choice(["sp", "pc", "lr"])] = rng.randrange(2)


def spelling(rng, doc):
    toggle(any_rule(rng, doc)["accept"], rng.choice([*WORDS, "#{code}", "{code}"]))


def address_spelling(rng, doc):
    toggle(doc["operands"]["Address"]["accept"], rng.choice(["[{r(a)}+{b}]", "{b}", "{r(a)}"]))


def rule(rng, doc):
    rules = doc["operands"]["Source"]["rules"]
    when, syntax = rng.choice(
        [
            (f"=code == {rng.randrange(8)}", rng.choice([*WORDS, "{literal}", "{literal}"])),
            ("=code > 4", "{code - 4}"),
        ]
    )
    rules.insert(rng.randint(0, len(rules)), {"when": when, "syntax": syntax, "accept": []})


def rule_removed(rng, doc):
    remove_one(rng, doc["operands"]["Source"]["rules"][1:] and doc["operands"]["Source"]["rules"])


def rules_reordered(rng, doc):
    rng.shuffle(doc["operands"]["Source"]["rules"])


def rule_parsed(rng, doc):
    chosen = any_rule(rng, doc)
    chosen["parse"] = not chosen.get("parse", True)


def constraint(rng, doc):
    toggle(any_form(rng, doc).setdefault("require", []), rng.choice(CONDITIONS))


def instruction(rng, doc):
    form = {"name": rng.choice(NAMES), "layout": rng.choice(["Short", "Long"]), "unshown": "zero"}
    form |= {"fixed": {"op": rng.randrange(7)}, "syntax": rng.choice(SYNTAXES)}
    form |= {"suffix": rng.choice(["", "", "s", ".l"]), "needs": rng.choice([[], [], ["f"]])}
    doc["instructions"].insert(rng.randint(0, len(doc["instructions"])), form)


def special_case(rng, doc):
    general = rng.choice(doc["instructions"])
    form = {"name": rng.choice(["nop", "clr"]), "layout": general["layout"], "unshown": "zero"}
    form |= {"fixed": {**general["fixed"], "b": rng.randrange(8)}, "syntax": "{r(a)}"}
    form |= {"special_case_of": general["name"], "needs": rng.choice([[], [], ["f"]])}
    doc["instructions"].append(form)


def alias(rng, doc):
    form = {"name": rng.choice(NAMES), "of": rng.choice(doc["instructions"])["name"]}
    form |= {"print": rng.random() < 0.4}
    if rng.random() < 0.7:
        form |= {"fixed": {"b": rng.randrange(8)}, "syntax": rng.choice(["{r(a)}", "{r(a)}, sp"])}
    doc["aliases"].insert(rng.randint(0, len(doc["aliases"])), form)


def form_removed(rng, doc):
    remove_one(rng, doc["aliases"] or (doc["instructions"][2:] and doc["instructions"]))


def forms_reordered(rng, doc):
    rng.shuffle(doc[rng.choice(["instructions", "aliases"])])


def other_name(rng, doc):
    toggle(any_form(rng, doc).setdefault("other_names", []), rng.choice(NAMES))


def syntax(rng, doc):
    rng.choice(doc["instructions"])["syntax"] = rng.choice(SYNTAXES)


def modifier(rng, doc):
    form = rng.choice([f for f in doc["instructions"] if f["layout"] == "Long"] or [{"syntax": ""}])
    bit = rng.choice("mn")
    if f"({bit}," not in form["syntax"]:
        form["syntax"] += f"{{{rng.choice(['Flag', 'Mode'])}({bit}, '{rng.choice('xy')}')}}"


def unshown(rng, doc):
    form = rng.choice(doc["instructions"])
    form["unshown"] = "ignored" if form["unshown"] == "zero" else "zero"


def unused_bit(rng, doc):
    fixed, bit = doc["layouts"]["Long"]["fixed"], rng.choice(["14", "15"])
    if fixed.pop(bit, None) is None:
        fixed[bit] = rng.randrange(2)


def wider_field(rng, doc):
    long = doc["layouts"]["Long"]
    long["fixed"].pop("11", None)
    long["fields"]["b"] = "11:8"


def need(rng, doc):
    toggle(any_form(rng, doc).setdefault("needs", []), "f")


def revision_feature(rng, doc):
    toggle(doc["revisions"][0]["features"], "f")


EDITS = [
    *(register, register_name, spelling, address_spelling),
    *(rule, rule_removed, rules_reordered, rule_parsed, constraint),
    *(instruction, special_case, alias, form_removed, forms_reordered, other_name),
    *(syntax, modifier, unshown, unused_bit, wider_field, need, revision_feature),
    *(register, spelling, constraint, instruction, alias, other_name),
]


def edited(rng, doc):
    """Return the name of a random edit, and a copy of `doc` that it has changed."""
    changed = copy.deepcopy(doc)
    while changed == doc:
        (edit := rng.choice(EDITS))(rng, changed)
    return edit.__name__, changed
