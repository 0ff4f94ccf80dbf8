"""A look, as a style sheet for the classes that ``markup`` writes."""

from scenes.browser.look import Look
from scenes.dice import Dice, Rgb, mix, opposite


def css(color: Rgb) -> str:
    return "#" + bytes(color).hex()


def style_sheet(dice: Dice, look: Look) -> str:
    return "\n".join(
        [_page(dice, look), _cells(dice, look), _marks(dice, look), _clues(dice, look)]
    )


def _page(dice: Dice, look: Look) -> str:
    theme, pitch = look.theme, look.pitch
    ground = css(theme.page)
    if dice.chance(0.15):
        other = css(mix(theme.page, dice.color(), 0.2))
        ground = f"linear-gradient({dice.randrange(360)}deg, {ground}, {other})"
    card = ""
    if look.squared:
        rule = f"{css(theme.rule)} 1px, transparent 0"
        card = f"""padding: {dice.randint(1, 3) * pitch}px; background: 0 0 / {pitch}px {pitch}px
            linear-gradient({rule}), 0 0 / {pitch}px {pitch}px linear-gradient(90deg, {rule})"""
    elif dice.chance(0.25):
        card = f"""padding: {pitch * dice.uniform(0, 0.8)}px; background: {css(theme.zone)};
            border-radius: {dice.choice([0, 6, 14])}px; box-shadow: 0 1px {dice.randint(1, 9)}px
            #0006"""
    return f"""
        * {{ box-sizing: border-box }}
        html {{ background: {ground} }}
        body {{ margin: 0; width: max-content; padding: {look.margin}px; color: {css(theme.ink)};
            font: {look.size * dice.uniform(0.8, 1.3)}px "{look.family}" }}
        main {{ display: flex; align-items: {dice.choice(["center", "end"])}; gap: 0.5em }}
        header, footer {{ display: flex; justify-content: {dice.choice(["start", "space-around"])};
            gap: 1em; margin: {pitch * dice.uniform(0.1, 0.7)}px 0; white-space: nowrap }}
        aside {{ width: 7em }}
        button {{ font: inherit }}
        .card {{ {card} }}
        .corner {{ text-align: center; font-size: 0.8em; overflow: hidden; white-space: nowrap }}
        td {{ padding: 0 }}"""


def _cells(dice: Dice, look: Look) -> str:
    theme, pitch = look.theme, look.pitch
    rule, heavy, cell = css(theme.rule), css(theme.heavy_rule), css(theme.cell)
    seam = dice.randint(1, max(1, round(pitch / 9)))
    shade = css(mix(theme.cell, opposite(theme.cell), dice.uniform(0.08, 0.2)))
    # Where the seams are the page's own colour, tiles must differ from it.
    tile = css(mix(theme.page, opposite(theme.page), 0.12)) if theme.cell == theme.page else cell
    seam, skin = {
        "ruled": (0, f"border: 1px solid {rule}"),
        "dotted": (0, f"border: 1px {dice.choice(['dotted', 'dashed'])} {heavy}"),
        "tiles": (seam, f"background: {tile}; outline: {seam * dice.chance(0.6)}px solid {rule}"),
        "rounded": (seam, f"background: {shade}; border-radius: {dice.choice([12, 25, 50])}%"),
        "chequer": (0, ""),
        "glossy": (1, f"background: linear-gradient({cell}, {shade}); border: 1px solid {rule}"),
        "bare": (0, ""),
        "bevel": (0, f"border: 2px outset {rule}"),
        "shadow": (seam + 1, f"box-shadow: 0 1px 2px 1px {heavy}; border-radius: 3px"),
        "double": (0, f"border: 3px double {rule}"),
    }[look.skin]
    collapsed = not seam and look.skin != "bevel"
    thick = dice.choice([2, 2, 3]) if not look.squared else 2
    fifths = f"""
        .x5 {{ border-left: {thick}px solid {heavy} }} .y5 {{ border-top: {thick}px solid {heavy} }}
        """
    frame = f"""
        .c0 {{ border-left: {thick}px solid {heavy} }} .r0 {{ border-top: {thick}px solid {heavy} }}
        .cn {{ border-right: {thick}px solid {heavy} }}
        .rn {{ border-bottom: {thick}px solid {heavy} }}"""
    lined = look.skin in ("ruled", "dotted", "chequer", "glossy")
    return f"""
        table {{ border-collapse: {"collapse" if collapsed else "separate"};
            border-spacing: {seam}px }}
        .grid {{ display: grid; gap: {seam}px }}
        .cell {{ width: {pitch}px; min-width: {pitch}px; height: {pitch}px; position: relative;
            background: {cell}; {skin} }}
        {f".cell.odd {{ background: {shade} }}" * (look.skin == "chequer")}
        {fifths * (lined and look.fifths)}
        {frame * (look.squared or (lined and dice.chance(0.7)))}"""


def _marks(dice: Dice, look: Look) -> str:
    theme = look.theme
    cross = css(dice.choice([theme.filled, theme.heavy_rule, dice.against(theme.cell, 60)]))
    return f"""
        .cell i {{ position: absolute; inset: {dice.choice([0, 0, 0, 5, 10])}%; font-style: normal;
            border-radius: {dice.choice([0, 0, 15])}% }}
        .fill {{ background: {css(theme.filled)} }}
        .cross {{ display: grid; place-content: center; color: {cross}; line-height: 0;
            font-size: {look.pitch * dice.uniform(0.6, 1)}px }}
        .cross::after {{ content: "{dice.choice("××××X•·")}" }}"""


def _clues(dice: Dice, look: Look) -> str:
    theme, pitch = look.theme, look.pitch
    rule, other = css(theme.rule), css(mix(theme.zone, dice.color(), dice.uniform(0.08, 0.25)))
    near, far = {"near": ("end", "start"), "far": ("start", "end"), "centre": ("center",) * 2}[
        look.align
    ]
    boxed = look.holder == "boxes"
    step = pitch if boxed or dice.chance(0.4) else look.size * dice.uniform(1.35, 1.9)
    rise = step if boxed or step == pitch else look.size * dice.uniform(1, 1.5)
    pad = 0 if boxed else look.size * dice.choice([0.05, 0.2, 0.4])
    slots = f".row span {{ width: {max(step, 1.35 * look.size * (not boxed))}px }}"
    flow = f".row {{ column-gap: {look.space}em }}"
    turn = {"clockwise": "vertical-rl", "anticlockwise": "sideways-lr"}.get(look.columns)
    columns = f".column span {{ height: {rise}px }}"
    if turn:
        columns = f""".column {{ row-gap: {max(look.space, 0.35)}em }}
            .column span {{ writing-mode: {turn} }}"""
    elif look.columns == "wrapped":
        columns = """.clue.column { flex-flow: row wrap; justify-content: center; gap: 0.2em 0.4em;
            align-content: end }"""
    holder = {
        "none": "",
        "boxes": f".clue span {{ box-shadow: 0 0 0 0.5px {rule}, inset 0 0 0 0.5px {rule} }}"
        * (not look.squared),
        "rules": f".holder {{ border: 1px solid {rule} }}",
        "pills": f".clue {{ background: {other}; border-radius: 5px; box-shadow: inset 0 0 0 1px "
        f"{css(theme.page)} }}",
        "stripes": f".holder.odd {{ background: {other} }}",
    }[look.holder]
    finished = {
        "none": "",
        "faded": f"opacity: {dice.uniform(0.3, 0.55)}",
        "struck": f"text-decoration: line-through; opacity: {dice.uniform(0.5, 1)}",
        "tinted": f"color: {css(dice.against(theme.zone, 60))}",
    }[look.finished]
    shrunk = min(dice.choice([1, 1, 0.85]), 0.8 * pitch / look.size) if look.rows == "slots" else 1
    tens = f"color: {css(look.tens)}" if look.tens else ""
    return f"""
        .holder {{ height: {"1px" if look.table else "auto"};
            background: {"none" if look.squared else css(theme.zone)} }}
        .clue {{ display: flex; height: 100%; font-size: {look.size}px; line-height: 1;
            font-weight: {700 if look.bold else 400}; white-space: pre }}
        .clue span {{ display: flex; flex: none; align-items: center; justify-content: center }}
        .clue b {{ font-weight: inherit }}
        .row {{ padding: 0 {pad}px }}
        .column {{ flex-direction: column; padding: {pad}px 0; width: 0; min-width: 100% }}
        .left, .top {{ justify-content: {near} }} .right, .bottom {{ justify-content: {far} }}
        {slots if look.rows == "slots" else flow} {columns} {holder}
        .tens {{ font-size: {shrunk}em; letter-spacing: {dice.choice([0, 0, -0.04, -0.08])}em;
            {tens} }}
        .done b {{ {finished} }}
        .triangle {{ width: {0.9 * min(step, pitch)}px; height: {0.9 * min(rise, pitch)}px;
            background: currentcolor }}
        .gap {{ text-align: center; line-height: 0; font-size: {look.gap * 0.7}px;
            background: {other if look.band == "stripe" else "none"} }}
        .gap.beside {{ width: {look.gap}px; min-width: {look.gap}px }}
        .gap.above {{ height: {look.gap}px }}
        .grid > .gap {{ display: grid; place-content: center }}"""
