"""The font packages that the renderer draws with.

``python -m scenes.fonts --packages train|held-out|all`` prints Debian's names for ``apt-get``,
and ``--install-npm-fonts`` gets the pixel and web fonts into the user's cache.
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
WEB = """
    alegreya-sans@5.3.0 anton@5.3.0 archivo@5.3.0 arvo@5.3.0 asap@5.3.0 assistant@5.3.0
    baloo-2@5.3.0 bangers@5.3.0 barlow-condensed@5.3.1 barlow@5.3.1 bitter@5.3.0 bungee@5.3.0
    caveat@5.3.0 chakra-petch@5.3.0 dm-sans@5.3.1 exo-2@5.3.0 figtree@5.3.1 fira-sans@5.3.0
    fjalla-one@5.3.0 fredoka@5.3.1 gochi-hand@5.3.0 handlee@5.3.0 ibm-plex-mono@5.3.2
    ibm-plex-sans@5.3.0 indie-flower@5.3.0 josefin-sans@5.3.0 kalam@5.3.0 kanit@5.3.0 lexend@5.3.0
    libre-baskerville@5.3.1 libre-franklin@5.3.0 lilita-one@5.3.0 lora@5.3.0 luckiest-guy@5.3.0
    m-plus-rounded-1c@5.3.0 merriweather@5.3.0 montserrat@5.3.0 mulish@5.3.0 noto-sans@5.3.1
    noto-serif@5.3.0 nunito@5.3.1 orbitron@5.3.0 oswald@5.3.0 outfit@5.3.0 overpass@5.3.1
    patrick-hand@5.3.0 poppins@5.3.1 rajdhani@5.3.0 raleway@5.3.0 righteous@5.3.0 roboto-mono@5.3.0
    rubik@5.3.0 russo-one@5.3.0 saira@5.3.0 share-tech-mono@5.3.0 signika@5.3.0
    source-code-pro@5.3.1 source-sans-3@5.3.2 space-mono@5.3.0 teko@5.3.0 titillium-web@5.3.0
    varela-round@5.3.0 work-sans@5.3.0
"""
NPM_GROUPS = {"pixel": PIXEL.split(), "web": WEB.split()}
NPM_FOLDER = Path.home() / ".cache" / "nonoscan" / "fonts"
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
def _npm_files(package: str) -> list[Path]:
    files = NPM_FOLDER / "node_modules" / "@fontsource" / package.split("@")[0] / "files"
    if not (paths := sorted(files.glob("*-latin-[34579]00-normal.woff"))):
        raise MissingFontError(f"no {package}; run python -m scenes.fonts --install-npm-fonts")
    return paths


def choose_from_npm(dice: Random, group: str) -> Path:
    return dice.choice(_npm_files(dice.choice(NPM_GROUPS[group])))


def install_npm_fonts() -> None:
    names = [f"@fontsource/{name}" for group in NPM_GROUPS.values() for name in group]
    subprocess.run(["npm", "install", "--prefix", NPM_FOLDER, "--no-save", *names], check=True)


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
    parser.add_argument("--install-npm-fonts", action="store_true")
    args = parser.parse_args()
    if args.install_npm_fonts:
        install_npm_fonts()
    else:
        print(*packages(args.packages))
