import re
import socket
import struct

from harness import CONTROLS

SIMPLE_INTERFACE = """<?xml version="1.0"?><!DOCTYPE ZynAddSubFX-data><ZynAddSubFX-data version-major="3">
<CONFIGURATION><par name="user_interface_mode" value="2"/></CONFIGURATION></ZynAddSubFX-data>"""


def ask_synthesiser(port, path):
    """One whole number, over Open Sound Control."""
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.settimeout(5)
        line.sendto(path.encode().ljust(len(path) // 4 * 4 + 4, b"\0") + b",\0\0\0", ("127.0.0.1", port))
        while not (answer := line.recv(999)).startswith(path.encode()):
            pass
        return struct.unpack(">i", answer[-4:])[0]


def test_a_knob_of_zynaddsubfx_turns_in_coarse_and_fine_steps(user):
    (user.sandbox.home / ".zynaddsubfxXML.cfg").write_text(SIMPLE_INTERFACE)
    with socket.socket(type=socket.SOCK_DGRAM) as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    user.start("zynaddsubfx", "--output", "null", "--input", "null", "--preferred-port", str(port))
    user.enter()
    user.do("find", "master volume", hear=r"Master Volume.*about 6\d")
    user.press("Return", hear="arrow keys")
    volumes = [ask_synthesiser(port, "/Pvolume")]
    for key in ("Up", "shift+Down"):
        user.press(key, hear=r"\d")
        user.orca.rest(1)
        volumes.append(ask_synthesiser(port, "/Pvolume"))
    assert volumes[1] - volumes[0] > 2 * (volumes[1] - volumes[2]) > 0
    user.press("Return", hear="Browse mode")
    said = user.press("a", hear="Master Volume")
    assert abs(int(re.search(r"Master Volume, slider, about (\d+)", said)[1]) - volumes[2] / 1.27) < 5


def test_a_slider_moves_in_fine_steps(user):
    app = user.open(CONTROLS)
    user.find("Tab", "slider")
    user.press("Return", hear="arrow keys")
    user.press("shift+Right", hear="41")
    user.press("shift+Left", hear="40")
    assert app.ask("set volume") == "40"
