"""Warns of text that would not assemble to the bytes that print it."""

from collections.abc import Mapping, Sequence

from tablegen.diagnostics import Span, Warnings
from tablegen.evaluate.instructions.forms import Declared
from tablegen.evaluate.instructions.losses import LossFinder, field_values
from tablegen.evaluate.instructions.overlaps import in_hex, on_base
from tablegen.lines.rivals import Ambiguity, Rivalries
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.sets import InstructionSet

_SECOND_ENCODING = "if one is a second encoding, put its text in a rule with 'parse: false'"
_UNSHOWN = "if a field does not count where it is not shown, list it in 'ignored'"
_SEAMS = {
    "comment": "'{}' and '{}' can be printed side by side, and then start a comment",
    "number": "'{}' and '{}' can be printed side by side, and then read as another number",
    "float": "float() prints nothing, so it belongs under 'accept'",
}
_REFUSED = "the assembler refuses such lines"


def find_rivalries(
    instructions: InstructionSet,
    declared: Sequence[Declared],
    losses: LossFinder,
    warnings: Warnings,
) -> Rivalries:
    """Return the lines with two meanings, and warn once for each place that gives some."""
    by_form = {each.form: each for each in declared}
    free = {each.form: _free_bits(each, by_form, losses) for each in declared}
    found, warned = Rivalries(instructions, free), set[object]()

    def warn(places: object, message: str, where: Span, *notes: str) -> None:
        if places not in warned:
            warned.add(places)
            warnings.add(message, where, *notes)

    for form, (before, after, reading) in found.seams.items():
        where = by_form[form].point.place("syntax")
        if form.is_parsed or reading == "float":
            warn(where, _SEAMS[reading].format(before, after), where)
    for ambiguity in found.ambiguities:
        one, other = ambiguity.forms
        if one is other:
            where = by_form[one].point.place("syntax")
            warn(where, _within_a_form(ambiguity), where, *_notes_within(ambiguity, losses))
        else:
            warn(frozenset([one.where, other.where]), *_between_forms(ambiguity))
    return found


def _free_bits(declared: Declared, by_form: Mapping[Form, Declared], losses: LossFinder) -> int:
    """Return the bits that the printed text of a form must determine."""
    form = declared.form
    if (form.of and not form.printed) or not form.is_parsed:
        return 0
    # `unshown` also allows for bits that only some of its texts leave out.
    is_lax = "unshown" in by_form[form.of or form].point.row.declaration
    shown = losses.always_shown(form.syntax) if is_lax else form.syntax.mask
    return shown & ~form.mask & ~declared.ignored & (1 << 8 * form.size) - 1


def _within_a_form(ambiguity: Ambiguity) -> str:
    form, words = ambiguity.forms[0], ambiguity.words
    one, other = (field_values(form.fields, words[0] ^ words[1], word) for word in words)
    return f"'{ambiguity.line}' can mean both {one} and {other}{on_base(form.base)}"


def _notes_within(ambiguity: Ambiguity, losses: LossFinder) -> list[str]:
    form, (one, other) = ambiguity.forms[0], ambiguity.words
    advice = _SECOND_ENCODING if (one ^ other) & losses.always_shown(form.syntax) else _UNSHOWN
    return [f"{form.mnemonic.strip()} is defined at {form.where}", f"{_REFUSED}; {advice}"]


def _between_forms(ambiguity: Ambiguity) -> tuple[str, Span, str, str]:
    one, other = ambiguity.forms
    first, second = map(_described, ambiguity.forms, ambiguity.words)
    message = f"'{ambiguity.line}' can mean both {second} and {first}{on_base(one.base)}"
    advice = f"{_REFUSED}; {_SECOND_ENCODING}"
    if not ambiguity.is_tie:
        advice = (
            "the assembler gives the other, which is printed so; drop this name from"
            " 'other_names' or, for a shorter encoding, make it an alias"
        )
    return message, other.where, f"the other is defined at {one.where}", advice


def _described(form: Form, word: int) -> str:
    return f"{(form.of or form).mnemonic.strip()} ({in_hex(word & s.CODE, form.size)})"
