"""An install that lacks a package which it may lack."""


def test_without_typst_only_its_sheets_are_refused(cli, samples, tmp_path):
    (tmp_path / "typst.py").write_text("raise ModuleNotFoundError")
    assert cli("convert", samples / "heart.non", "-o", "sheet.svg").returncode == 0
    ended = cli("convert", samples / "heart.non", "-o", "sheet.pdf")
    assert ended.returncode == 2 and "need the package typst" in ended.stderr
