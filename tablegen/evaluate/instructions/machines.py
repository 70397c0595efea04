"""What an instruction set runs on: its bases, its features, and revisions made of both."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

from tablegen import limits
from tablegen.diagnostics import Span, error, gather_each, suggest
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.evaluate.instructions.blocks import Allowance, Block, Point
from tablegen.evaluate.instructions.unread import warn_of_unread_names
from tablegen.expressions.converters import ANY_INTEGER, STRING, Optional
from tablegen.model.instructions.machines import ELF_FLAGS, Base, Feature, FeatureRules, Revision
from tablegen.source.instruction_grammar import REVISION
from tablegen.source.nodes import MapNode, Scalar
from tablegen.source.sources import is_bundled

# The one base of a set that declares none, and the one revision.
ONLY_BASE, ONLY_REVISION = "", "default"
_NUMBER_OR_NULL = Optional(ANY_INTEGER)


@cache
def has_name(feature: str) -> str:
    """Return the name that is true where a machine has a feature."""
    return "has_" + "".join(char if char.isalnum() else "_" for char in feature)


def read_bases(section: MapNode) -> dict[str, Base]:
    """Return the bases, each after the one that it extends."""
    bases: dict[str, Base] = {}
    for name, body in section.declarations("bases"):
        ancestors: tuple[str, ...] = ()
        if "extends" in body and not body["extends"].is_null:
            ancestors = look_up("earlier base", body.scalar("extends"), bases).lineage
        bases[name.text] = Base(name.text, (*ancestors, name.text), body.text("only"), body.doc)
    return bases or {ONLY_BASE: Base(ONLY_BASE, (ONLY_BASE,))}


def read_features(section: MapNode) -> dict[str, Feature]:
    """Return the features, each with all that it implies."""
    declared = {name.text: (name, body) for name, body in section.declarations("features")}
    if len(declared) > limits.FEATURES:
        raise error(f"more than {limits.FEATURES} features", section["features"].where)
    features, spelled = {}, dict[object, str]()
    for text, (name, body) in declared.items():
        if not (text.isascii() and text[:1].isalnum()) or set(text) & set(", "):
            message = f"'{text}' must start with a letter or a digit, and hold no space or comma"
            raise error(message, name.where)
        # A user's `Zicond` may be older than the bundled `zicond`.
        spellings = [(has_name(text), None), (has_name(text).lower(), is_bundled(name))]
        for other in {spelled.setdefault(each, text) for each in spellings} - {text}:
            raise error(f"the features '{other}' and '{text}' are spelt too alike", name.where)
        implied, waiting = dict[str, None](), [body]
        while waiting:
            for each in waiting.pop().scalars("implies"):
                if each.text not in implied:
                    waiting.append(look_up("feature", each, declared)[1])
                    implied[each.text] = None
        for each in body.scalars("drops"):
            if each.text not in implied:
                message = f"'{text}' can drop only what it implies, and not '{each.text}'"
                raise error(message, each.where)
        for each in body.scalars("bases"):
            look_up("base", each, section.map("bases").keys)
        drops, bases = (tuple(n.text for n in body.scalars(key)) for key in ("drops", "bases"))
        excludes = tuple(_group(each, declared) for each in body.scalars("excludes"))
        if any({*group} <= {text, *implied} for group in excludes):
            raise error(f"'{text}' excludes what it implies", body["excludes"].where)
        features[text] = Feature(text, tuple(implied), name.where, body.doc, drops, excludes, bases)
    return features


def _group(written: Scalar, known: Collection[str]) -> tuple[str, ...]:
    """Return the features of a text such as `c and d`."""
    names = tuple(name.strip() for name in written.text.split(" and "))
    for name in names:
        if name not in known:
            raise error(f"unknown feature '{name}'{suggest(name, known)}", written.where)
    return names


def firm_features(section: MapNode, features: Mapping[str, Feature]) -> list[str]:
    """Return those whose bundled instructions and revisions do not give way to a user's."""
    if "firm" not in section:
        return list(features)
    return [look_up("feature", name, features).name for name in section.scalars("firm")]


def feature_settings(
    names: Iterable[str], features: Mapping[str, Feature], where: Span
) -> list[tuple[Feature, bool]]:
    """Return each feature that is named, and whether it is wanted: `-name` says that it is not."""
    settings = []
    for name in names:
        bare = name[1:] if name[:1] in ("+", "-") else name
        if bare not in features:
            raise error(f"unknown feature '{bare}'{suggest(bare, features)}", where)
        settings.append((features[bare], name[0] != "-"))
    return settings


def read_revisions(
    section: MapNode,
    evaluator: Evaluator,
    bases: Mapping[str, Base],
    features: Mapping[str, Feature],
    aliases: Collection[str],
) -> dict[str, Revision]:
    """Return the revisions. Without any, each base is one, and has no features.

    A bundled one with features that are not firm gives way to a user's, and to one of `aliases`.
    """
    revisions: dict[str, Revision] = {}
    numbers: dict[int, Revision] = {}
    declared, following = section.declarations("features"), 0
    listed = {name.text: body.scalars("revisions") for name, body in declared}
    rules = FeatureRules(features, bases)
    firm = rules.added(firm_features(section, features))
    # Whoever declared a feature before it was bundled did not agree to its exclusions.
    redeclared = {name.text for name, body in declared if is_bundled(body) and not is_bundled(name)}
    giving_way: set[str] = set()

    def add(point: Point) -> None:
        nonlocal following
        with point.blamed():
            revision = _revision(point, revisions, following, bases, features, listed)
            for broken in rules.broken(revision.base, {*revision.features}):
                if redeclared.isdisjoint(broken.features):
                    raise error(broken.message, point.place("features"))
            gives_way = is_bundled(point.where) and not firm.issuperset(revision.features)
            if gives_way and (revision.name in revisions or revision.name in aliases):
                return
            if revision.name in giving_way:
                giving_way.remove(revision.name)
                del numbers[revisions.pop(revision.name).number]
            if other := revisions.get(revision.name) or numbers.get(revision.number):
                message = f"{revision.name} and {other.name} have one number, {other.number}"
                if other.name == revision.name:
                    message = f"there is a revision '{other.name}' already"
                raise error(message, point.where, f"the other is at {other.where}")
        revisions[revision.name] = numbers[revision.number] = revision
        if gives_way:
            giving_way.add(revision.name)
        else:
            following = max(following, revision.number + 1)

    allowance = Allowance(limits.REVISIONS, "revisions")
    for declaration in section.maps("revisions"):
        points = Block("a revision", declaration, REVISION, evaluator, allowance).points()
        gather_each(add, points)
        warn_of_unread_names(points)
    gather_each(lambda name: look_up("revision", name, revisions), chain(*listed.values()))
    return revisions or {
        base or ONLY_REVISION: Revision(base or ONLY_REVISION, number, base, ())
        for number, base in enumerate(bases)
    }


def _revision(
    point: Point,
    earlier: Mapping[str, Revision],
    following: int,
    bases: Mapping[str, Base],
    features: Mapping[str, Feature],
    listed: Mapping[str, Sequence[Scalar]],
) -> Revision:
    def named(key: str, noun: str, known: Collection[str]) -> str | None:
        name: str | None = point.value(key, STRING)
        if name is not None:
            point.check_known(key, noun, name, known)
        return name

    like = earlier.get(named("like", "earlier revision", earlier) or "")
    base = named("base", "base", bases) or (like.base if like else next(iter(bases)))
    if len(bases) > 1 and not like and "base" not in point.row.declaration:
        raise error("a revision needs a 'base', or a revision that it is 'like'", point.where)
    has = set(like.features if like else ())
    own = [f for f, on in listed.items() if any(name.text == point.env["name"] for name in on)]
    written = (*own, *point.names("features"))
    rules, asked = FeatureRules(features, bases), list[str]()
    for feature, wanted in feature_settings(written, features, point.place("features")):
        if wanted:
            asked.append(feature.name)
        else:
            has -= rules.dropped(feature.name)
            asked = [name for name in asked if feature.name not in rules.added([name])]
        has |= rules.added(asked)
    number = point.value("number", ANY_INTEGER, following)
    if not 0 <= number < limits.REVISIONS:
        raise error(f"a revision's number is 0 to 65535, not {number}", point.place("number"))
    if not (name := point.env["name"]):
        raise error("a revision's name is empty", point.place("name"))
    width, flags = (point.value(key, _NUMBER_OR_NULL) for key in ("elf_class", "elf_flags"))
    if width not in (None, 32, 64):
        raise error(f"'elf_class' is 32 or 64, not {width}", point.place("elf_class"))
    kept = tuple(f for f in features if f in has)
    likeness = (*like.like, like.name) if like else ()
    return Revision(name, number, base, kept, point.where, width, flags, like=likeness)


def read_elf_mask(section: MapNode, evaluator: Evaluator, revisions: Iterable[Revision]) -> int:
    """Return the bits of `e_flags` that tell revisions apart, having checked that they do."""
    mask: int = evaluator.terms().value(section, "elf_mask", ANY_INTEGER, ELF_FLAGS)
    if not 0 <= mask <= ELF_FLAGS:
        raise error(f"'elf_mask' has 32 bits, and {mask:#x} has more", section["elf_mask"].where)
    claimed: dict[tuple[int | None, int | None], Revision] = {}
    for each in revisions:
        if (each.elf_flags or 0) & ~mask:
            message = f"the 'elf_flags' of {each.name}, {each.elf_flags:#x}, lie outside {mask:#x}"
            raise error(message, each.where)
        header = each.elf_class, each.elf_flags
        if header != (None, None) and (other := claimed.setdefault(header, each)) is not each:
            message = f"{each.name} and {other.name} claim the same ELF files"
            raise error(message, each.where, f"the other is at {other.where}")
    return mask
