from tablegen import paths
from tablegen.cli import main
from tablegen.tools.bundled_facts import facts_files
from tests.support import ROOT
from tests.support.models import commands_share_models, evaluated


def test_the_committed_output_is_up_to_date(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    with commands_share_models():
        status = main(["build", "--check"])
    assert (status, *capsys.readouterr()) == (0, "", ""), "run 'make'"
    # The command prints only the warnings of models that it has loaded itself.
    assert [each for name in paths.bundled() for each in evaluated(name).model.warnings()] == []


def test_the_facts_beside_it_are_up_to_date():
    for path, text in facts_files().items():
        assert path.read_text() == text, "run 'make'"
