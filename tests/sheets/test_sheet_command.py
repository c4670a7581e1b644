import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from hullbreach.cli.main import main

EXAMPLES = Path(__file__).parents[1] / "examples"
DESTROYER = EXAMPLES / "destroyer.toml"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def battle(run):
    assert run("start", "b.battle", EXAMPLES / "pirate.toml", "vs", DESTROYER)[0] == 0
    assert run("set", "b.battle", "destroyer", "main-body", "1234")[0] == 0
    return "b.battle"


def printed(path):
    return "".join(page.extract_text() for page in PdfReader(path).pages)


def test_a_battle_is_printed_with_its_damage_unless_blank(run, battle):
    run("sheet", battle, "-o", "blank.pdf", "--blank")
    run("sheet", battle, "-o", "now.pdf")
    assert "1,234 of " in printed("now.pdf")
    assert "1,234" not in printed("blank.pdf")


def test_ship_picks_from_a_battle(run, battle):
    assert json.loads(run("sheet", battle, "-o", "one.SVG", "--ship", "Blue", "--json")[1])["ships"] == ["destroyer"]
    assert Path("one.SVG").read_bytes().startswith(b"<?xml")


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.glob("*.toml")))
def test_every_example_ship_and_scenario_prints(run, example):
    assert run("sheet", EXAMPLES / example, "-o", "out.pdf")[0] == 0
    assert "page 1 of" in printed("out.pdf")


def test_a_file_is_replaced_only_by_force(run):
    Path("out.pdf").write_bytes(b"mine")
    assert run("sheet", DESTROYER, "-o", "out.pdf")[0] == 2
    assert Path("out.pdf").read_bytes() == b"mine"
    assert run("sheet", DESTROYER, "-o", "out.pdf", "--force")[0] == 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([DESTROYER, "-o", "out.png"], ".pdf or an .svg"),
        ([DESTROYER, "-o", "out.pdf", "--paper", "legal"], "letter or a4"),
        (["b.battle", "-o", "out.pdf", "--ship", "destoyer"], "Did you mean destroyer"),
        (["b.battle", "-o", "out.pdf", "--option", "hull_regions=false"], "its own house rules"),
        (["b.battle", DESTROYER, "-o", "out.pdf"], "name it alone"),
        (["lost.battle", "-o", "out.pdf"], "There is no battle"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(run, battle, words, said):
    code, _, error = run("sheet", *words)
    assert (code, said in error, list(Path().glob("out.*"))) == (2, True, [])
