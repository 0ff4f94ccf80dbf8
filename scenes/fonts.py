"""The font packages that the renderer draws with.

``python -m scenes.fonts --packages train|held-out|all`` prints Debian's names for ``apt-get``,
and ``--install-pixel-fonts`` gets the pixel fonts from npm into the user's cache.
No font is copied into the project; the licences are those in each package's copyright file.
"""

import argparse
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from random import Random

COMMON = """
    dejavu-core liberation2 roboto-unhinted open-sans lato inter urw-base35 freefont-ttf
    crosextra-carlito noto-mono vlgothic quicksand
"""
PLAIN = """
    3270 adf-gillius agave allerta b612 bebas-neue cabin cantarell comfortaa courier-prime
    dejavu-extra dosis dotgothic16 fantasque-sans firacode gemunu-libre hack inconsolata jura
    league-spartan linuxlibertine lmodern manrope national-park ocr-b oldstandard opendin osifont
    oxygen pc play roboto-slab routed-gothic sil-andika smc-manjari sora terminus tuffy
    ubuntu-title vollkorn yanone-kaffeesatz
"""
HAND = """
    breip bwht cherrybomb comic-neue dkg-handwriting humor-sans kaushanscript leckerli-one lemonada
    lobstertwo rufscript sjfonts staypuft tlwg-purisa-ttf tomsontalks yusei-magic
"""
HELD_OUT = """
    adf-universalis averia-sans-gwf clear-sans crosextra-caladea go jetbrains-mono karla paratype
"""
PIXEL = """
    bytesized@5.3.0 dotgothic16@5.3.0 jersey-10@5.3.0 jersey-15@5.3.0 jersey-20@5.3.0 micro-5@5.3.0
    pixelify-sans@5.3.1 press-start-2p@5.3.0 silkscreen@5.3.0 tiny5@5.3.0 vt323@5.3.0
"""
PIXEL_FOLDER = Path.home() / ".cache" / "nonoscan" / "fonts"
GROUPS = {
    "common": [f"fonts-{name}" for name in COMMON.split()],
    "plain": [f"fonts-{name}" for name in PLAIN.split()],
    "hand": [f"fonts-{name}" for name in HAND.split()],
    "bitmap": ["xfonts-75dpi", "xfonts-base", "xfonts-terminus"],
    "held-out": [f"fonts-{name}" for name in HELD_OUT.split()],
    "held-out-hand": ["fonts-smc-chilanka"],
    "held-out-bitmap": ["xfonts-jmk"],
}
# Symbol fonts, and cuts that no puzzle would print its clues in.
UNSUITABLE = re.compile(
    r"symb|D050|Z003|math|hairline|thin|_K\.|_I\.|dunh|unsl|OCRB[EFX]|cursor|ol[cg]|dec|nil2|micro"
    r"|jis|gb\d|hang|k14|cu-|arab|kana|rk\.|ja\.|ko\.|KOI|JIS|8859-(?!1\.)|4x6|cl[A-Z]\dx[456]\.",
    re.IGNORECASE,
)
SLANTED = re.compile(r"italic|obli|slant|It\.|_RB?I|_RZI|\d+\.pcf(?<=[IO]\d\d\.pcf)", re.IGNORECASE)


class MissingFontError(RuntimeError):
    """Another font in its place would change the scene, and what was measured on it."""


def files(package: str) -> tuple[Path, ...]:
    """The package's usable font files."""
    if not (found := installed(package)):
        raise MissingFontError(f"{package} is not installed; see docs/training.md")
    return found


def choose(dice: Random, group: str) -> Path:
    paths = files(dice.choice(GROUPS[group]))
    upright = [path for path in paths if not SLANTED.search(path.name)]
    return dice.choice(upright if upright and dice.random() < 0.85 else paths)


@cache
def installed(package: str) -> tuple[Path, ...]:
    if shutil.which("dpkg-query") is None:
        return ()
    listing = subprocess.run(["dpkg-query", "-L", package], capture_output=True, text=True).stdout
    paths = (Path(line) for line in sorted(listing.splitlines()))
    return tuple(
        path
        for path in paths
        if path.name.endswith((".ttf", ".otf", ".pcf.gz"))
        and not UNSUITABLE.search(path.name)
        and path.exists()
    )


@cache
def pixel_files() -> tuple[Path, ...]:
    found = PIXEL_FOLDER.glob("node_modules/@fontsource/*/files/*-latin-[47]00-normal.woff")
    if not (paths := tuple(sorted(found))):
        raise MissingFontError("no pixel fonts; run python -m scenes.fonts --install-pixel-fonts")
    return paths


def install_pixel_fonts() -> None:
    names = [f"@fontsource/{name}" for name in PIXEL.split()]
    subprocess.run(["npm", "install", "--prefix", PIXEL_FOLDER, "--no-save", *names], check=True)


def packages(which: str) -> list[str]:
    return [
        package
        for group, names in GROUPS.items()
        if which == "all" or group.startswith("held-out") == (which == "held-out")
        for package in names
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packages", choices=["train", "held-out", "all"], default="all")
    parser.add_argument("--install-pixel-fonts", action="store_true")
    args = parser.parse_args()
    if args.install_pixel_fonts:
        install_pixel_fonts()
    else:
        print(*packages(args.packages))
