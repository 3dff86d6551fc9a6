import numpy as np
from numpy.typing import ArrayLike


def ratio(first: ArrayLike, second: ArrayLike) -> float:
    """The contrast of two colours, as WCAG defines it."""
    colours = np.array([first, second]).clip(0, 255) / 255
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ [0.2126, 0.7152, 0.0722])
    return float((lighter + 0.05) / (darker + 0.05))
