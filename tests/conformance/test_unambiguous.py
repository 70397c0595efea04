"""No line of a bundled instruction set has two meanings.

A build takes that from definitions/unambiguous.txt, which `pytest --update` rewrites.
"""

from pathlib import Path

from tablegen import paths
from tablegen.lines import cleared, rivals
from tests.support.models import evaluated

HEAD = """\
# A digest of each syntax, and pair of syntaxes, of the bundled sets that has no ambiguous line.
# A build need not search these. `pytest --update -k unambiguous` rewrites the list.
"""


def test_a_whole_search_clears_just_what_is_listed(monkeypatch, request):
    questions = [evaluated(name).searched for name in paths.bundled()]
    monkeypatch.setattr(rivals, "cleared", frozenset)
    searches = [rivals.Rivalries(*arguments) for arguments in questions]
    assert [(found.ambiguities, found.seams) for found in searches] == [([], {})] * 2
    text = HEAD + "".join(f"{each}\n" for each in sorted(searches[0].clear | searches[1].clear))
    if request.config.getoption("--update"):
        Path(cleared.FILE).write_text(text)
    assert Path(cleared.FILE).read_text() == text
