import json
from pathlib import Path

import pypdfium2
import pytest
import typst

import nonoscan


@pytest.mark.parametrize("extension", ["non", "json", "xml", "g", "nin", "txt", "url", "pbm"])
def test_there_and_back(run, extension):
    assert run("convert", "flag.non", "-o", f"out.{extension}").returncode == 0
    assert (
        run("convert", f"out.{extension}", "--no-goal").stdout == run("convert", "flag.non").stdout
    )


def test_what_a_format_cannot_hold_is_named(run):
    code, _, err = run("convert", "flag.non", "--title", "Flag", "--format", "nin")
    assert code == 0 and err.startswith("warning: ") and "title" in err


def test_credits_and_solution(run):
    out = run("convert", "flag.non", "--title", "Fläg", "--author", "A", "--solution").stdout
    puzzle = nonoscan.load(out.encode())
    assert (puzzle.title, puzzle.author, puzzle.goal) == ("Fläg", "A", ("####", "###.", "#..."))
    assert "goal" in json.loads(run("convert", "flag.non", "--solution", "--format", "json").stdout)


def test_a_puzzle_with_no_solution_converts_unless_its_solution_is_needed(run):
    assert run("convert", "none.non").returncode == 0
    assert run("convert", "none.non", "--format", "art")[:2] == (1, "")


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_sheets(run, paper, size):
    def ink(*flags):
        assert run("convert", "flag.non", "-o", "s.pdf", "--paper", paper, *flags).returncode == 0
        with pypdfium2.PdfDocument(Path("s.pdf").read_bytes()) as document:
            assert sorted(document[0].get_size()) == pytest.approx(size, abs=1)
            return (document[0].render().to_numpy() < 128).sum()

    assert ink("--solution") > 2 * ink()


def test_page_picks_one_of_a_pack(run):
    Path("pack.nonpack").write_text(
        Path("flag.non").read_text() + "====\n" + Path("two.non").read_text()
    )
    assert run("convert", "pack.nonpack", "--page", 2).stdout == run("convert", "two.non").stdout


def test_from_settles_what_the_content_leaves_open(run):
    Path("clues").write_text("3 2\n1\n0\n0\n0\n1\n")
    code, _, err = run("convert", "clues")
    assert code == 2 and "--from" in err
    assert "width 3" in run("convert", "clues", "--from", "nin").stdout
    assert "width 2" in run("convert", "clues", "--from", "txt").stdout


@pytest.mark.parametrize("format", ["nin", "clues", "pattern", "puzzlink"])
def test_colours_that_touch_become_one_run_in_black_and_white(run, format):
    code, _, err = run("convert", "colour.non", "--format", format, "-o", "black")
    assert code == 0 and err.endswith("can't hold: colours\n")
    assert nonoscan.solve(nonoscan.load("black", format=format)).solutions == (("##.",),)


def test_letters_that_no_font_has_are_named(run, monkeypatch):
    built_in = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr("nonoscan.render.sheet.pdf._fonts", lambda: built_in)
    assert (
        "no installed font has 猫,"
        in run("convert", "flag.non", "--title", "A 猫", "-o", "s.pdf").stderr
    )
    assert run("convert", "flag.non", "--title", "A 猫", "-o", "s.svg").stderr == ""
    assert run("convert", "flag.non", "--title", "Café", "-o", "s.pdf").stderr == ""
