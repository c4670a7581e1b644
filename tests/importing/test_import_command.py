import io
import json
import sys
import tomllib

import pytest
from importing_posts import SAMPLES

from hullbreach.cli.main import main

FORUM = str(SAMPLES / "palladium-forum.txt")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HULLBREACH_HOME", str(tmp_path / "home"))

    def run(*words, typed="", terminal=False):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
        stdin.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        with pytest.raises(SystemExit) as stopped:
            main(words)
        return stopped.value.code, *capsys.readouterr()

    return run


def written(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_with_no_output_the_ship_is_found_by_name(run):
    code, out, _ = run("import", FORUM, "--name", "Heron", "--doctrine", "caf")
    assert code == 0
    assert "--answer medium-range-missile-launchers.warhead=" in out
    assert json.loads(run("show", "heron", "--json")[1])["stats"]["regions"] == 200


def test_standard_input_and_json(run, tmp_path):
    text = "Front Hull\n[1-6] Cargo Hold\nfrob \x1b[2J\nRear Hull\n[1] Steel Armor"
    report = json.loads(run("import", "-", "-o", "a.toml", "--sm", "+9", "--json", typed=text)[1])
    assert report["not_understood"] == [{"line": 3, "text": "frob \ufffd[2J"}]
    assert report["ship"] == written(tmp_path / "a.toml")
    assert (report["rules"], report["ship"]["sm"]) == ("gurps", 9)


def test_a_file_is_kept_without_force(run, tmp_path):
    (tmp_path / "a.toml").write_text("mine = 1", encoding="utf-8")
    code, out, err = run("import", FORUM, "-o", "a.toml")
    assert (code, out, written(tmp_path / "a.toml")) == (2, "", {"mine": 1})
    assert "--force" in err
    assert run("import", FORUM, "-o", "a.toml", "--force", "--answer", "warhead=plasma")[0] == 0
    assert written(tmp_path / "a.toml")["weapons"][1]["warhead"] == "plasma"


def test_a_terminal_asks_again_after_a_bad_answer(run, tmp_path):
    code, _, err = run("import", FORUM, "-o", "a.toml", typed="custard\nplasma\n", terminal=True)
    assert code == 0
    assert "custard" in err
    assert written(tmp_path / "a.toml")["weapons"][1]["warhead"] == "plasma"


def test_enter_skips_a_question(run, tmp_path):
    assert run("import", FORUM, "-o", "a.toml", typed="\n", terminal=True)[0] == 0
    assert "# MISSING warhead" in (tmp_path / "a.toml").read_text(encoding="utf-8")


def test_text_with_no_ship_writes_nothing(run, tmp_path):
    code, out, err = run("import", FORUM, "-o", "a.toml", "--rules", "gurps")
    assert (code, out, (tmp_path / "a.toml").exists()) == (2, "", False)
    assert "palladium-forum.txt: No ship was found" in err
