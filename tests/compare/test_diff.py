"""What a diff finds across hardware, parameters and sources."""

import pytest

import tablegen
from tablegen import diff
from tests.compare.support import TOY, edited, refusal, table_file
from tests.support import ATOMICS


def test_hardware_rows_are_matched_by_identity():
    found = diff(TOY, from_="small", to="big").to_dict()
    assert found["tables"]["Instructions"] == {
        "added": [{"core": "big", "op": "MUL", "mnemonic": "mul", "opcode": 6}],
        "removed": [{"core": "small", "op": "SKIP", "mnemonic": "skip", "opcode": 5}],
        "changed": [
            {"identity": {"op": "LOAD"}, "fields": {"opcode": [2, 4]}},
            {"identity": {"op": "STORE"}, "fields": {"mnemonic": ["store", "put"]}},
        ],
    }
    assert found["tables"]["Fence"]["changed"] == [
        {
            "identity": {"unit": "MEM", "strong": True},
            "fields": {"steps": [["wait"], ["wait", "flush"]]},
        }
    ]
    assert list(found["tables"]) == ["Instructions", "Variants", "Fence"]
    assert list(found) == ["tables", "layouts"]


def test_bit_fields_come_from_the_layouts_of_shared_instructions():
    assert diff(TOY, from_="small", to="big", tables=["layouts"]).to_dict() == {
        "tables": {},
        "layouts": [
            {
                "old": "Short",
                "new": "Long",
                "instructions": 3,
                "fields": {
                    "reg": ["10:7", "12:8"],
                    "offset": [None, "31, 20:14 signed scale 2"],
                    "sync": ["11", None],
                },
                "frame": {"bytes": ["2", "4"], "fixed": ["1:0=0b01", "1:0=0b11"]},
            }
        ],
    }


def test_a_revision_has_other_names_in_any_case():
    assert not diff(TOY, from_="FIRST", to="Small")


def test_new_tables_columns_and_members_are_reported_once():
    found = diff(TOY, from_="release=1").to_dict()
    assert found["declarations"] == [
        {"kind": "table", "name": "Notes", "old": None, "new": "table", "table": None},
        {"kind": "column", "name": "access", "old": None, "new": "Access", "table": "Ops"},
    ]
    assert found["enums"]["OpCode"] == {
        "added": {"MUL": 2},
        "removed": {},
        "renumbered": {},
        "shifted": 2,
    }
    assert {name: [len(part) for part in t.values()] for name, t in found["tables"].items()} == {
        "Ops": [1, 0, 0],
        "Instructions": [1, 0, 0],
        "Variants": [2, 0, 0],
    }


def test_an_inserted_row_shifts_every_number_and_changes_no_other_row(tmp_path):
    row = "      - [IMAGE_ATOMIC_SWAP, 0x10]\n"
    new = edited(tmp_path, row, f"      - [IMAGE_ATOMIC_AAA, 1]\n{row}", source=ATOMICS)
    table = diff(ATOMICS, new).tables["MIMGInfoTable"]
    assert [row["BaseOpcode"] for row in table.added] == ["IMAGE_ATOMIC_AAA"] * 8
    assert (table.removed, table.changed) == ((), ())


def test_across_sources_the_revision_is_part_of_the_identity(tmp_path):
    new = edited(tmp_path, "{small: 2, big: 4}", "{small: 2, big: 9}")
    found = diff(TOY, new, tables=["Instructions"])
    (change,) = found.tables["Instructions"].changed
    assert (change.identity, change.fields) == ({"core": "big", "op": "LOAD"}, {"opcode": (4, 9)})
    assert not diff(TOY, new, from_="small", to="small")
    assert diff(TOY, new, from_="big", to="big")


def test_an_opcode_that_is_no_column_is_still_compared(tmp_path):
    old = edited(tmp_path, "[core, op, mnemonic, opcode]", "[core, op, mnemonic]", name="old.yaml")
    new = edited(tmp_path, "{small: 2, big: 4}", "{small: 2, big: 9}", source=old)
    assert diff(old, new, tables=["Instructions"], breaking=True).to_dict() == {
        "tables": {},
        "encodings": {
            "Instructions": [
                {"identity": {"core": "big", "op": "LOAD"}, "fields": {"fixed.op": [4, 9]}}
            ]
        },
    }


def test_a_row_that_gains_a_revision_is_the_same_row(tmp_path):
    fields, table = {"n": "u8", "on": "list<string>"}, {"revision": "on", "identity": ["n"]}
    old = table_file(tmp_path / "old.yaml", fields, [[1, ["a"]]], **table)
    new = table_file(tmp_path / "new.yaml", fields, [[1, ["a", "b"]]], **table)
    assert [c.fields for c in diff(old, new).tables["T"].changed] == [{"on": (("a",), ("a", "b"))}]
    assert not diff(new, from_="a", to="b")


def test_duplicates_are_counted_and_told_apart(tmp_path):
    fields = {"key": "u8", "a": "u8", "b": "u8"}
    before = [[1, 0, 0], [1, 0, 0], [2, 1, 5], [2, 2, 5]]
    after = [[1, 0, 0], [2, 0, 7], [2, 1, 5], [2, 2, 6]]
    old = table_file(tmp_path / "old.yaml", fields, before, identity=["key"])
    new = table_file(tmp_path / "new.yaml", fields, after, identity=["key"])
    assert diff(old, new).to_dict()["tables"]["T"] == {
        "added": [{"key": 2, "a": 0, "b": 7}],
        "removed": [{"key": 1, "a": 0, "b": 0}],
        "changed": [{"identity": {"key": 2, "a": 2}, "fields": {"b": [5, 6]}}],
    }


def test_sides_with_other_identities_match_on_what_both_have(tmp_path):
    old = table_file(
        tmp_path / "old.yaml",
        {"id": "u8", "text": "string", "size": "u8"},
        [[1, "a", 4], [2, "b", 4]],
        identity=["id"],
    )
    new = table_file(
        tmp_path / "new.yaml",
        {"text": "string", "size": "u8"},
        [["b", 4], ["a", 8]],
        identity=["text"],
    )
    assert diff(old, new).to_dict()["tables"]["T"] == {
        "added": [],
        "removed": [],
        "changed": [{"identity": {"text": "a"}, "fields": {"size": [4, 8]}}],
    }


def test_a_parameter_goes_to_the_sources_that_have_it(tmp_path):
    fixed = edited(tmp_path, "parameters:\n  release: {values: [1, 2], default: 2}", "")
    fixed = edited(tmp_path, "constants:\n", "constants:\n  release: 1\n", source=fixed)
    assert diff(fixed, TOY)
    assert not diff(fixed, TOY, parameters={"release": 1})


def test_loaded_models_are_sources():
    found = diff(tablegen.load(TOY, {"release": 1}), tablegen.load(TOY))
    assert found.render().startswith("toy release=1 → release=2\n")


@pytest.mark.parametrize(
    ("arguments", "options", "expected"),
    [
        ((), {}, "nothing to compare with: give a second source, --from and --to, or --git"),
        ((TOY,), {"git": "HEAD"}, "--git compares one source with its past, and two were given"),
        (
            (),
            {"from_": "smal", "to": "big"},
            "unknown hardware revision 'smal'; did you mean 'small'?\n"
            "  note: revisions: small, big\n"
            "  note: other names: first (small)\n"
            "  note: parameter settings: release=1, release=2",
        ),
        (
            (ATOMICS,),
            {"from_": "small", "to": "big"},
            f"unknown hardware revision 'big': '{ATOMICS}' has none",
        ),
        (
            (),
            {"from_": "small", "to": "release=1"},
            "'small' needs a hardware revision on the other side\n"
            "  note: give two hardware revisions, or settings of a parameter as NAME=VALUE",
        ),
        ((TOY,), {"tables": ["Opz"]}, "unknown table 'Opz'; did you mean 'Ops'?"),
        (
            (),
            {"from_": "small", "to": "big", "tables": ["Ops"]},
            "the table 'Ops' has no hardware revision\n"
            "  note: these tables have one: Instructions, Variants, Fence",
        ),
        (
            (ATOMICS,),
            {"parameters": {"relase": 1}},
            "neither side can set the parameter 'relase'; did you mean 'release'?",
        ),
    ],
)
def test_mistaken_arguments(arguments, options, expected):
    assert refusal(TOY, *arguments, **options) == f"tablegen: error: {expected}"


def test_a_loaded_model_keeps_its_parameters():
    model = tablegen.load(TOY)
    assert not diff(model, TOY, from_="release=2")
    assert refusal(model, TOY, from_="release=1") == (
        "tablegen: error: cannot set release=1 in 'toy.yaml'\n"
        "  note: a snapshot or a loaded model keeps the parameters that it was made with"
    )
