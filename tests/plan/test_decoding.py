from tablegen.model import Encoding, Layout, Pattern
from tablegen.plan.decoding import decode_plan

SHORT, LONG = Layout("Short", 1, ()), Layout("Long", 2, ())


def pattern(layout, mask, bits, revisions, alias=False):
    return Pattern(layout, {}, mask, bits, alias, tuple(revisions))


def test_revisions_share_equal_groups_and_equal_decoders():
    patterns = [
        pattern(LONG, 0xFF, 0x13, "abc"),
        pattern(SHORT, 0x0F, 2, "abc"),
        pattern(SHORT, 0x0F, 1, "abc"),
        pattern(LONG, 0xFF, 0x23, "c"),
        pattern(SHORT, 0xFF, 1, "abcd", alias=True),
    ]
    plan = decode_plan(Encoding("E", "Revision", lambda: patterns))
    assert [(g.layout, g.mask, list(g.rows.items())) for g in plan.groups] == [
        (SHORT, 0x0F, [(1, 2), (2, 1)]),
        (LONG, 0xFF, [(0x13, 0)]),
        (LONG, 0xFF, [(0x13, 0), (0x23, 3)]),
    ]
    assert plan.decoders == ((0, 1), (2, 0))
    assert plan.revisions == {"a": 0, "b": 0, "c": 1}


def test_a_table_without_revisions_has_one_decoder():
    plan = decode_plan(Encoding("E", None, lambda: [pattern(SHORT, 1, 1, "")]))
    assert (plan.revisions, plan.decoders) == ({None: 0}, ((0,),))
