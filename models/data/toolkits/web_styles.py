"""Style sheets for generated pages: public frameworks, and random looks that stand in for unknown toolkits."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from .base import Palette

PACKAGES = Path(__file__).parents[1] / "node_modules"

LAYOUT = """
* {box-sizing: border-box; transition: none !important; animation: none !important; caret-color: transparent}
body {margin: 0; padding: 0} #screen {display: inline-flex; min-width: 140px; max-width: 1000px; overflow: hidden}
#screen > * {flex: 1} #screen, #screen * {font-family: var(--face); font-size: var(--size); white-space: pre}
.across {display: flex; gap: var(--gap); align-items: center} .across.tall {align-items: stretch}
.down {display: flex; flex-direction: column; gap: var(--gap); padding: var(--gap)}
.tight {gap: 1px; padding: 0} .grows {flex: 1 1 auto} .cells {display: grid; gap: var(--gap); align-items: center}
#screen :is(button, input, select, label, progress, textarea, fieldset) {margin: 0; max-width: 100%}
#screen :is(button, select, input:not([type=checkbox], [type=radio]), progress) {width: auto}
#screen svg {width: var(--icon, 1.2em); height: var(--icon, 1.2em); vertical-align: middle; flex: none}
#screen svg:not([fill=none]) {fill: currentColor} #screen label {display: flex; gap: 6px; align-items: center}
#screen button {display: inline-flex; gap: 5px; align-items: center; justify-content: center}
#screen .flat {background: none; border-color: transparent; box-shadow: none; color: inherit; min-width: 0;
  padding: 5px}
.off {opacity: .42} .lit {background: var(--accent); color: #fff}
.line {padding: var(--row) 8px; display: flex; gap: 7px; align-items: center}
.sheet {border: 1px solid #8888; overflow: hidden} .sheet .cells {gap: 0}
.head {border-bottom: 1px solid #8888; background: #8882; font-weight: var(--heavy)}
.rule {border-top: 1px solid #8886; border-left: 1px solid #8886; align-self: stretch; margin: 3px}
.page-tab {padding: calc(var(--row) + 3px) 13px; display: flex; gap: 6px; align-items: center}
.underlined > [data-states~=selected] {box-shadow: inset 0 -3px var(--accent)}
.boxed > * {border: 1px solid #8888; border-radius: var(--round) var(--round) 0 0; background: #8883}
.boxed > [data-states~=selected] {border-bottom-color: transparent; background: none}
.filled > [data-states~=selected] {background: var(--accent); color: #fff; border-radius: var(--round)}
.track {position: relative; height: 18px; min-width: 110px;
  background: linear-gradient(90deg, var(--accent) var(--at), #8887 0) center / 100% var(--groove) no-repeat}
.knob {position: absolute; left: calc(var(--at) * .88); width: var(--knob); height: 18px; border: 1px solid #777;
  border-radius: var(--blob); background: var(--handle)}
.toggle {width: 40px; height: 22px; border-radius: var(--blob); background: #8888; padding: 2px; flex: none}
.toggle::after {content: ""; display: block; width: 18px; height: 18px; background: #fff; border-radius: inherit}
.toggle[data-states~=checked] {background: var(--accent); padding-left: 20px}
.struck, .struck *, .struck *::placeholder {text-decoration: line-through !important}
"""


@dataclass
class Look:
    """A style sheet, and the classes that it wants on each widget."""

    css: str
    classes: dict[str, list[str]] = field(default_factory=dict)  # for each tag, the classes to choose from


def _sheet(name: str) -> str:
    lines = (PACKAGES / name).read_text().splitlines()
    return "\n".join(line for line in lines if not line.startswith("@import"))


def framework(rng: random.Random) -> Look:
    kind = rng.choices(["bootswatch", "bulma", "pico", "retro", "bare"], [5, 2, 1, 2, 1])[0]
    if kind == "bootswatch":
        theme = rng.choice(sorted(path.name for path in (PACKAGES / "bootswatch/dist").iterdir()))
        tones = ["primary", "secondary", "outline-primary", "success", "light", "danger btn-sm"]
        classes = {"button": [f"btn btn-{tone}" for tone in tones], "input": ["form-control"]}
        classes |= {"select": ["form-select"], "mark": ["form-check-input"]}
        return Look(_sheet(f"bootswatch/dist/{theme}/bootstrap.css"), classes)
    if kind == "bulma":
        buttons = ["button", "button is-link", "button is-rounded", "button is-primary is-outlined"]
        return Look(_sheet("bulma/css/bulma.min.css"), {"button": buttons, "input": ["input", "input is-rounded"]})
    if kind == "pico":
        return Look(_sheet("@picocss/pico/css/pico.min.css"), {"button": ["", "secondary", "outline"]})
    if kind == "retro":
        sheet = rng.choice(["98.css/dist/98.css", "xp.css/dist/XP.css", "7.css/dist/7.css"])
        native_marks = "#screen [type=checkbox], #screen [type=radio] {all: revert}"
        return Look(_sheet(sheet) + "body {background: #d4d0c8}" + native_marks)
    return Look("")


def invented(rng: random.Random, colours: Palette | None = None, bevels: float = 0.35) -> Look:
    colours, pick = colours or Palette.drawn(rng), rng.choice
    bevel, radius = rng.random() < bevels, pick([0, 0, 2, 3, 5, 8, 16])
    thickness = pick([1, 2])
    edge = f"1px solid {pick([colours.faint, colours.faint, '#0005', '#8885', colours.text])}"
    raised = f"{thickness}px solid; border-color: #fffa #0009 #0009 #fffa" if bevel else edge
    sunken = f"{thickness}px solid; border-color: #0009 #fffa #fffa #0009" if bevel else edge
    gloss = pick(["none", "none", "linear-gradient(#fff3, #0002)"])
    mark, tick = pick([12, 13, 14, 16, 18]), pick([colours.accent, colours.text])
    shape = pick(["polygon(14% 44%, 0 65%, 42% 100%, 100% 16%, 80% 0, 40% 62%)"] * 3 + ["none"])
    diamonds = "[type=radio] {border-radius: 0 !important; transform: rotate(45deg) scale(.75)}" * (rng.random() < 0.3)
    return Look(f"""{diamonds}
body, .window {{background: {colours.window}; color: {colours.text}}} a {{color: #3b82e6}}
button, select {{background: {colours.button} {gloss.replace("none", "")}; color: inherit; border: {raised};
  border-radius: {0 if bevel else radius}px; padding: {pick([2, 4, 7])}px {pick([6, 10, 16])}px}}
input, textarea, .sheet {{background: {colours.field}; color: inherit; border: {sunken} !important;
  border-radius: {0 if bevel else min(radius, 6)}px; padding: {pick([2, 3, 6])}px; outline-color: {colours.accent}}}
[type=checkbox], [type=radio] {{appearance: none; width: {mark}px; height: {mark}px; padding: 1px; flex: none;
  border-radius: {min(radius, 3)}px}} [type=radio] {{border-radius: 50%; padding: 2px}}
:checked::after {{content: ""; display: block; height: 100%; background: {tick}; border-radius: inherit}}
[type=checkbox]:checked::after {{clip-path: {shape}}} option::after {{display: none}} :disabled {{opacity: .45}}
""")


def motif(rng: random.Random) -> Look:
    """A toggle stands out when it is off and sinks in when it is on. An option menu has a bar, not an arrow."""
    grey = rng.choice(["#b3b3b3", "#c4c4c4", "#aeb2c3", "#729fff", "#d9d9d9"])
    look = invented(rng, Palette(grey, rng.choice([grey, "#e5e5e5", "#fff"]), grey, "#000", "#777", "#555"), bevels=1)
    look.css += f"""
#screen :is([type=checkbox], [type=radio]) {{background: {grey}; border-color: #fffc #0009 #0009 #fffc !important}}
#screen input:checked {{background: {rng.choice(["#0003", "#0003", "#d22", "#ff0", "#b03060"])};
  border-color: #0009 #fffc #fffc #0009 !important}} :checked::after {{display: none}}
[type=radio] {{border-radius: 0 !important; transform: rotate(45deg) scale(.75)}}
select {{appearance: none; background: linear-gradient(#fff 2px, {grey} 0 5px, #555 0) right 8px center / 12px 7px
  no-repeat}} hr, .rule {{border-bottom: 1px solid #fff}}"""
    return look


def arcade(rng: random.Random) -> Look:
    """A game's own toolkit: strong colours, thin buttons, sometimes a textured ground."""
    hue, is_dark, pick = rng.randrange(360), rng.random() < 0.5, rng.choice
    lightness = (15, 42) if is_dark else (52, 82)
    window, field, button = (
        f"hsl({hue + pick([0, 0, 30, 180])} {rng.randint(10, 100)}% {rng.randint(*lightness)}%)" for _ in range(3)
    )
    text = pick(["#fff", "#fd6"]) if is_dark else "#000"
    look = invented(rng, Palette(window, field, button, text, "#0008", f"hsl({hue + 120} 70% 35%)"), bevels=0.6)
    grain = "repeating-linear-gradient(50deg, #0002 0 3px, #fff1 5px)"
    look.css += f"""body, .window {{background-image: {pick(["none", "linear-gradient(#fff3, #0004)", grain])}}}
body, button {{text-shadow: {pick(["1px 1px #000", "none"]) if is_dark else "none"}; font-weight: {pick([400, 700])}}}
button {{padding-block: {pick([0, 0, 1, 4])}px; {pick(["", "", "border: 0; box-shadow: 2px 2px 2px #0008"])}}}
button:disabled {{{pick(["", "opacity: 1; background: #666; color: #aaa"])}}}"""
    return look


LOOKS: list[Callable[[random.Random], Look]] = [
    framework,
    framework,
    invented,
    invented,
    invented,
    motif,
    arcade,
    arcade,
]
