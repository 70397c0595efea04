from tests.support.generated import from_text


def test_maps_that_differ_only_in_order_stay_apart(tmp_path):
    toy = from_text(
        """
classes: {R: {fields: {m: "map<string, u8>"}}}
records: [{class: R, columns: [name, m], rows: [[x, {a: 1, b: 2}], [y, {b: 2, a: 1}]]}]
functions: {F: {args: {r: R}, returns: "map<string, u8>", value: =r.m}}
""",
        tmp_path,
    )
    assert [list(found) for found in toy.call("F", [("x",), ("y",)])] == [["a", "b"], ["b", "a"]]
