"""Gets trees and messages to the user: through the screen reader, or with none in a11yd's own voice."""

from ...atspi.registration import Registration
from ...schema.keys import Key
from ...schema.nodes import Update
from ...tree.speech.focus_speech import narrated
from ...voice.speaker import Speaker
from ..preferences import Preferences


class Presenter:
    """Everything that the user hears goes through it."""

    def __init__(self, registration: Registration, speaker: Speaker, preferences: Preferences) -> None:
        self._server, self._reader = registration.server, registration.reader
        self._speaker, self._preferences = speaker, preferences
        self._shown: Update | None = None

    def say(self, message: str) -> None:
        if message:
            self._server.announce(message, self._reader.hears_announcements)
            self._speak(message)

    def publish(self, update: Update | None, is_narrated: bool = False) -> None:
        last, self._shown = self._shown, update
        self._server.publish(None if is_narrated else update)
        if update and self._reader.is_listening and is_narrated:
            self.say(narrated(last, update))
        elif update and not self._reader.is_listening:
            self._speak(update.root.name if last is None or last.root.id != update.root.id else "")
            self._speak(narrated(last, update))

    def note_key(self, key: Key) -> None:
        self._speaker.hush()
        self._server.note_key(key)

    def notice_reader(self) -> None:
        """After a screen reader has started or stopped, or the settings have changed."""
        self._server.guard_echo(() if self._reader.needs_keys else self._reader.clients)
        if self._reader.is_listening or not self._preferences.settings.voice:
            self._speaker.hush()

    def _speak(self, words: str) -> None:
        settings = self._preferences.settings
        if words and settings.voice and not self._reader.is_listening:
            self._speaker.say(words, settings.voice_rate)
