from tests.output.support import tree
from tests.support import ATOMICS, run_tablegen


def test_a_damaged_or_missing_cache_changes_nothing(tmp_path):
    def build(output):
        env = {"TABLEGEN_CACHE_DIR": str(tmp_path / "cache")}
        assert run_tablegen("build", ATOMICS, "-o", tmp_path / output, env=env).stderr == ""
        return tree(tmp_path / output)

    expected = build("cold")
    cached = list((tmp_path / "cache").rglob("template-*"))
    assert cached and build("warm") == expected
    for number, path in enumerate(cached):
        path.write_bytes(path.read_bytes()[: 8 + 9 * number])
    assert build("damaged") == expected
    for path in cached:
        path.write_bytes(path.read_bytes().replace(b"#include", b"#exclude"))
    assert build("altered") == expected
