"""Knobs as audio plug-ins draw them."""

import random

from .base import pointer_tip
from .browser import tag

CAPS = [("#222", "#eee"), ("#444", "var(--accent)"), ("#ddd", "#111"), ("#999", "#fff"), ("#999", "#222"),
        ("#888", "#3a3"), ("var(--accent)", "#fff"), ("#333", "#fb4"), ("#bbb", "#c22")]  # fmt: skip
SHINES = ["", "", "radial-gradient(at 35% 25%, #fff5, #0003),", "conic-gradient(#fff4, #0003, #fff4, #0003, #fff4),"]


def drawn(look: random.Random, side: int, value: float) -> str:
    pick, sweep = look.choice, 270 * value
    (body, ink), ring = pick(CAPS), pick([0, 2, 3, 4, side // 8])
    lit, rest = pick(["var(--accent)", "#4cd", "#3a3", "#8886"]), pick(["#8886", "#333", "#0000"])
    arc = f"conic-gradient(from -135deg, {lit} {sweep}deg, {rest} 0 270deg, {pick(['#0000', rest])} 0)"
    ticks = f"repeating-conic-gradient(from -137deg, {pick(['#999', '#222'])} 0 4deg, #0000 0 27deg)"
    length, inset = pick([(5, 3), (side / 4, 1), (side / 4, 1), (side / 2 - ring, 0)])
    width = pick([1, 2, 3, 4])
    pointer = (
        f"left: calc(50% - {width / 2}px); top: {inset}px; width: {width}px; height: {length}px; background: {ink}"
    )
    rim = pick(["0 0 2px 1px #0009", "0 0 0 1px #222", "none"])
    cap = f"inset: {ring}px; border-radius: 50%; background: {pick(SHINES)} {body}; box-shadow: {rim}"
    x, y, *_ = pointer_tip((0, 0, side, side), sweep - 135).box
    parts = _placed(_placed("", pointer), f"{cap}; rotate: {sweep - 135}deg")
    parts += _placed("", f"left: {x}px; top: {y}px; width: 10px; height: 10px", "thumb")
    ground = pick([arc, arc, ticks, f"{ticks}, {arc}"])
    style = f"position: relative; width: {side}px; height: {side}px; border-radius: 50%; background: {ground}"
    return tag("div", parts, "slider", style=f"{style}; margin: auto")


def _placed(inside: str, style: str, role: str = "") -> str:
    return tag("div", inside, role, style=f"position: absolute; {style}")
