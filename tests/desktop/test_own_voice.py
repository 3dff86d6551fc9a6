"""pyttsx3 and espeak are real. A recorder stands in for the sound card, and takes its time as a player does."""

import wave

from harness import CONTROLS, TkApp, a11yd

from a11yd.demo.orca import Orca
from a11yd.demo.sandbox import wait_until

RECORDER = '#!/bin/sh\ncat > "$HOME/$$.part" && mv "$HOME/$$.part" "$HOME/$$.wav"\nexec sleep 600\n'


def test_it_speaks_only_without_a_screen_reader_and_stops_at_a_key(sandbox):
    player = sandbox.home / "player/aplay"
    player.parent.mkdir()
    player.write_text(RECORDER)
    player.chmod(0o700)
    heard = set()

    def next_sound():
        wait_until(lambda: set(sandbox.home.glob("*.wav")) - heard, "Nothing was spoken.")
        (sound,) = set(sandbox.home.glob("*.wav")) - heard
        heard.add(sound)
        with wave.open(str(sound)) as recording:
            assert recording.getnframes() > recording.getframerate() / 4
        return sandbox.home.joinpath("/proc", sound.stem)

    def assert_ends(playing):
        wait_until(lambda: not playing.exists(), "The speech went on.", 10)

    sandbox.start_daemon(env=sandbox.environment | {"PATH": f"{player.parent}:{sandbox.environment['PATH']}"})
    ready = next_sound()
    sandbox.xdotool("key", "Control_L")
    assert_ends(ready)

    TkApp(sandbox, CONTROLS)
    title = next_sound()
    sandbox.xdotool("key", "super+alt+b")
    assert_ends(title)
    playing = next_sound()
    assert "own voice" in a11yd(sandbox, "status").stdout

    orca = Orca(sandbox)
    assert_ends(playing)
    sandbox.xdotool("key", "End")
    orca.hear("Play sound")
    assert set(sandbox.home.glob("*.wav")) == heard
    orca.stop()
    next_sound()
