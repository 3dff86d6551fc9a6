"""What the letter reader takes and gives. Training and inference both read this.

It takes a line of text as a grey strip of fixed height. For each step along the strip it gives the character that lies
there, and the chance that this is the one step at which to write that character down.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.scripts import IDEOGRAPH, SCRIPTS

HEIGHT = 24
STEP = 2  # pixels of the strip
WIDTH_MULTIPLE = 4
GAP = 8  # between strips that are read in one go; the model lets nothing cross it
WIDEST = 8000
LEAST_CONTRAST = 12
FOREIGN = "\ufffd"  # stands for any other character
ASCII = "".join(map(chr, range(32, 127)))
ALPHABET = FOREIGN + ASCII + "•—×÷°±€£©®«»¿¡àáâãäåçèéêëíîïñóôõöøúûüßÄÉÖÜ"
# For the script reader. It writes a Latin letter for any that looks just like one.
GREEK = "αβγδεζηθικλμνξπρσςτυφχψωάέήίόύώϊϋΐΓΔΘΛΞΠΣΦΨΩΆΈΉΊΌΎΏ"
GREEK_TWINS = dict(zip("ABEZHIKMNOPTYXo", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", strict=True))
MORE_LATIN = "ìòùýÿæœðþāăąćčďđēėęěğģīįıķĺļľłńņňōőŕřśşšșţťțūůűųźżžơưÀÁÂÅÆÇÈÊÍÎÑÓÔØÚÝĂĆČĐİŁŘŚŞŠȘȚŹŻŽ"
VIETNAMESE = "ảạằắẳẵặầấẩẫậẻẽẹềếểễệỉĩịỏọồốổỗộờớởỡợủũụừứửữựỳỷỹ"
SCRIPT_TOKENS = IDEOGRAPH + "".join(script.token for script in SCRIPTS.values())
WIDE_ALPHABET = ALPHABET + GREEK + MORE_LATIN + VIETNAMESE + SCRIPT_TOKENS

Strip = NDArray[np.float32]


def strip_of(grey: NDArray[np.uint8]) -> Strip:
    """0 is the background and 1 is full contrast, so that faint, disabled text reads as well as any."""
    ordered = np.sort(grey, axis=None, kind="stable")
    darkest, ground, lightest = int(ordered[0]), int(ordered[grey.size // 2]), int(ordered[-1])
    contrast = max(ground - darkest, lightest - ground, LEAST_CONTRAST)
    gain = (1 if lightest - ground > ground - darkest else -1) / contrast
    width = min(WIDEST, max(1, round(grey.shape[1] * HEIGHT / grey.shape[0] / WIDTH_MULTIPLE)) * WIDTH_MULTIPLE)
    method = cv2.INTER_AREA if len(grey) > 1.3 * HEIGHT else cv2.INTER_LINEAR
    return np.asarray(cv2.resize((grey - np.float32(ground)) * np.float32(gain), (width, HEIGHT), interpolation=method))
