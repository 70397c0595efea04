"""An f-string means the same on every version of Python. The answers are those of 3.14."""

import pytest

import tablegen
from tests.evaluate.test_expressions import evaluate


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ('f"{M["a"]}"', "1"),
        ("f'{{{M['a']:>3}}} {'}'}' + f'{M['b'][0:1][0] != 2}'.lower()", "{  1} }false"),
        ('f"<{f"{"a" + f"{M["a"]:02}"}"}>"', "<a01>"),
        (r"""f"{'\n'.join(['a', 'b'])}\t{"#"}" """, "a\nb\t#"),
        (r"""rf"\d{"\"" if M["a"] >= 1 else ""}" """, '\\d"'),
    ],
)
def test_quotes_and_backslashes_in_braces(tmp_path, expression, text):
    assert evaluate(tmp_path, expression, "string") == text


@pytest.mark.parametrize("expression", ['f"{M["a"]"', 'f"{}"', 'f"{M["a"] +}"', 'f"{N["a"]}"'])
def test_a_mistake_in_one_has_a_position(tmp_path, expression):
    with pytest.raises(tablegen.TablegenError) as caught:
        evaluate(tmp_path, expression, "string")
    assert caught.value.diagnostics[0].where
