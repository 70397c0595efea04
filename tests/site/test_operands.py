"""What a form's page says of its operands, on small sets and on imported targets, in Chromium."""

import pytest

from tests.importer.small_targets import TRIPLES, import_target
from tests.site.listed import can_be, claims_in, false_claims, forms_with_pool, llvm_mc
from tests.site.support import PHONE, site_of
from tests.support import needs_llvm

TIED = """
classes: {Op: {fields: {code: u8}}}
records:
  - class: Op
    columns: [name, code]
    rows:
      - [inc, 0x20]
instruction_set:
  features: {more: The upper registers.}
  revisions: [{name: small}, {name: big, features: [more]}]
  registers:
    r: {names: '=[f"r{n}" for n in range(16)]', range: "r[{first}:{last}]"}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:10, wide: 9, long: 8, a: 7:4, b: 3:0}}
    Named: {bytes: 2, fields: {op: 15:10, n: 9:0}}
    Twice: {bytes: 10, fields: {op: 15:10, x: 47:16, y: 79:48}}
  operands:
    Wide: {modifier: true, syntax: "{' wide' if wide else ''}"}
    Long: {modifier: true, syntax: "{' long' if long else ''}"}
    Sized:
      rules: [{when: =not wide, syntax: "{r(a)}"}, {when: "=not a[0]", syntax: "{r(a, 2)}"}]
    Upper:
      rules: [{when: =b < 8 or has_more, syntax: ""}, {syntax: "", parse: false}]
    Hushed:
      rules:
        - {when: =b == 15, syntax: "{r(b)}", listed: false, accept: [last]}
        - {when: =b >= 12, syntax: "{r(b)}", listed: false}
        - "{r(b)}"
  restrictions:
    - {name: early, of: [a, b], apart: true, message: the result is <b>no</b> source}
    - {name: low, of: b, among: [r14, r15], at_most: 0, message: the last two are kept}
  instructions:
    - layout: Pair
      unshown: zero
      columns: [name, op, syntax]
      rows:
        - [gated, 1, "{Upper}{r(a)}, {r(b)}"]
        - [holed, 2, "{r(a)}, {b * 4}", {require: [=a != 5, =b != 0]}]
        - [sized, 3, "{Sized}{', {r(b)}' if long else ''}{Wide}{Long}"]
        - [differ, 4, "{r(a)}, {r(b)}", {require: =a != b}]
        - [obey, 5, "{r(a)}, {r(b)}", {obeys: [early, low]}]
        - [next, 6, "{r(a)}, {r((a + 1) % 16)}"]
        - [hushed, 10, "{Hushed}"]
        - [usual, 7, "{r(a)}"]
        - [special, 7, "", {a: 0, special_case_of: usual}]
    - {name: named, layout: Named, fixed: {op: 8}, syntax: "{f'n{n}x{n * n}'}", require: =n < 99}
    - {name: twice, layout: Twice, fixed: {op: 9}, syntax: "{x}, {y}", require: =x == y}
    - for: {each: =Op}
      name: =each.name
      layout: Pair
      unshown: zero
      fixed: {op: =each.code + step}
      columns: [suffix, step, syntax]
      rows:
        - [.s, 0, "{r(a)}"]
        - [.l, 1, "{r(a, 2)}"]
"""


@pytest.fixture(scope="module")
def tied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tied")
    (folder / "tied.yaml").write_text(TIED)
    return site_of(folder / "tied.yaml", folder)


@pytest.mark.parametrize(
    ("state", "listed", "rules"),
    [
        ("gated&on=small", {"a": "r0…r15", "b": "r0…r7"}, []),
        ("gated&on=big", {"a": "r0…r15", "b": "r0…r15"}, []),
        ("holed", {"a": "r0…r4, r6…r15", "b": "4…60 (steps of 4)"}, []),
        ("differ", {"a": "r0…r15", "b": "r0…r15"}, ["a and b differ"]),
        (
            "obey",
            {"a": "r0…r15", "b": "r0…r13"},
            ["the result is <b>no</b> source: a, b", "the last two are kept: b"],
        ),
        ("next", {"a": "r0…r15", "a+1": "r0…r15"}, []),
        ("hushed", {"b": "r0…r11, last"}, []),
        ("usual", {"a": "r1…r15"}, []),
    ],
)
def test_only_legal_values_are_listed(visit, tied, state, listed, rules):
    form = visit(tied, f"instruction={state}").locator(".form")
    assert can_be(form) == listed
    assert form.locator(".rules li").all_inner_texts() == rules


def test_an_operand_that_depends_on_a_modifier_has_cases(visit, tied):
    page = visit(tied, "instruction=sized", PHONE)
    assert page.locator(".form .syntax").inner_text() == "sized a[, b] [wide] [long]"
    assert can_be(page)["b"] == "left out\nwithout long\nr0…r15\nwith long"
    assert can_be(page)["a"] == "r0…r15\nwithout wide\nr[0:1]…r[14:15] (aligned to 2)\nwith wide"
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_long_list_unfolds(visit, tied):
    page = visit(tied, "instruction=named")
    page.get_by_role("button", name=" more").click()
    assert "n98x9604" in page.locator(".operands").inner_text()


def test_what_is_too_hard_to_list_says_so(visit, tied):
    page = visit(tied, "instruction=twice")
    assert "too many ways to be listed" in page.locator(".form").inner_text()
    assert can_be(page) == {}


def test_an_instruction_whose_forms_are_rows_is_defined_at_its_record(visit, tied):
    page = visit(tied, "instruction=inc")
    assert page.locator("h2 + pre").inner_text() == "- [inc, 0x20]"


@needs_llvm
@pytest.mark.parametrize(("name", "cpu"), [("SystemZ", "z196"), ("ARM", "cortex-a8")])
def test_an_imported_target(visit, tmp_path, name, cpu):
    site = site_of(import_target(name, tmp_path).folder, tmp_path)
    page = visit(site, f"instruction={'stg' if name == 'SystemZ' else 'clz'}&on={cpu}")
    if name == "SystemZ":
        assert page.locator(".example").inner_text() == "stg %r5, 16(%r6,%r7)"
        assert "-524288…524287" in can_be(page).values()
    else:
        page.locator(".form-index").get_by_role("button", name="clzeq").click()
        assert page.locator(".form:focus .example").inner_text().startswith("clzeq ")
        visit(site, f"instruction=ldmib&on={cpu}").get_by_text("do not say how").first.wait_for()
    forms, pool = forms_with_pool(page)
    claims = claims_in([form for form in forms if cpu in pool[form["on"]]], pool)
    assert len(claims) > 30
    assert false_claims(claims, llvm_mc(f"-triple={TRIPLES[name]}", f"-mcpu={cpu}")) == []
