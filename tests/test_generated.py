from tests.support import ROOT, run_tablegen


def test_the_committed_output_is_up_to_date():
    result = run_tablegen("build", "--check", cwd=ROOT)
    assert (result.returncode, result.stdout + result.stderr) == (0, ""), "run 'make'"
