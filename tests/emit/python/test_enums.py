import copy
import json
import pickle

import pytest


def test_names_and_numbers_go_both_ways(base):
    for enum, name, number in [(base.Core, "big", 1), (base.Large, "M2499", 2499)]:
        member = getattr(enum, name)
        assert (member.name, member.value, type(member.value)) == (name, number, int)
        for found in (enum[name], enum(number), enum.from_name(name), enum.from_number(number)):
            assert found is member
        assert isinstance(member, enum)
        assert member in enum
        assert name in dir(enum)
        assert pickle.loads(pickle.dumps(member)) is copy.deepcopy(member) is member


@pytest.mark.parametrize("name", ["Core", "Large", "Nothing", "Access"])
def test_misses(base, name):
    enum = getattr(base, name)
    for number in (-1, 2500, 1 << 64, "big", None, base.Unit.MEM):
        assert enum.from_number(number) is None
        assert number not in enum
        with pytest.raises(ValueError, match=f"is not a valid {name}"):
            enum(number)
    assert enum.from_name("absent") is None
    with pytest.raises(KeyError):
        enum["absent"]
    with pytest.raises(AttributeError, match=f"'{name}' has no attribute 'absent'"):
        _ = enum.absent


def test_iteration_keeps_the_order_and_leaves_out_second_names(base):
    assert [(m.name, m) for m in base.Unit] == [("ALU", 0), ("MEM", 1), ("LOWEST", -(1 << 63))]
    assert list(reversed(base.Unit)) == list(base.Unit)[::-1]
    assert base.Unit.MEMORY is base.Unit.MEM
    assert list(base.Unit.__members__) == ["ALU", "MEM", "MEMORY", "LOWEST"]
    assert (len(base.Unit), len(base.Large), len(base.Nothing)) == (3, 2500, 0)


def test_a_member_is_its_number_but_not_a_member_of_another_enum(base):
    big = base.Core.big
    assert (big == 1, big != 1, hash(big), big + 1, json.dumps(big)) == (True, False, 1, 2, "1")
    assert (big == base.Unit.MEM, big != base.Unit.MEM, big == "big") == (False, True, False)
    assert f"{big} {big!r} {big:>4} {big:#04x}" == "big <Core.big: 1>  big 0x01"


def test_any_name_is_kept_and_reachable(base):
    odd = base.Odd
    attributes = {"agent_one_as": "agent-one-as", "and_": "and", "_1D": "1D", "name_": "name"}
    attributes |= {"real_": "real", "None_": "None", "a_b": "a_b", "Odd": "Odd"}
    assert {attribute: getattr(odd, attribute).name for attribute in attributes} == attributes
    names = ["a-b", "x.y", "x-y", 'q"\\\t\n', "é", "__init__"]
    assert [(odd[name].name, odd[name]) for name in names] == list(
        zip(names, [6, 8, 9, 10, 11, 13], strict=True)
    )
    assert not hasattr(odd, "x_y")


def test_flags_go_from_numbers_to_names_and_back(base):
    access = base.Access
    both = access.READ | access.TOP
    assert (both, both.names, both.name) == (1 << 63 | 1, ("READ", "TOP"), "READ|TOP")
    assert access.from_names(["TOP", "READ", "NONE", "READ"]) == access(both.value) == both
    assert access.from_names(["READ", "absent"]) is None
    assert access(0) is access.from_names([]) is access.NONE
    assert (access.NONE.names, access.NONE.name) == ((), "NONE")
    assert (list(both), len(both)) == ([access.READ, access.TOP], 2)
    assert (access.READ in both, access.WRITE in both) == (True, False)
    assert ~both is access.WRITE
    assert both & 3 is both ^ access.TOP is access.READ
    for stranger in (base.Core.big, "READ"):
        with pytest.raises(TypeError, match="is no Access"):
            both | stranger
