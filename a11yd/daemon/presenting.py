"""Gets trees and messages to the user: through the screen reader, or with none in a11yd's own voice."""

from ..atspi.screen_reader import ScreenReader
from ..atspi.server import Server
from ..messages import tr
from ..schema.copying import replace
from ..schema.nodes import Node, Update
from ..tree.speech.focus_speech import narrated
from ..voice.speaker import Speaker
from .preferences import Preferences


class Presenter:
    def __init__(self, server: Server, reader: ScreenReader, speaker: Speaker, preferences: Preferences) -> None:
        self._server, self._reader, self._speaker, self._preferences = server, reader, speaker, preferences
        self._update: Update | None = None
        self._is_narrated = False
        self._dialog: Node | None = None
        self._shown: Update | None = None
        self._clients = reader.clients

    def say(self, message: str) -> None:
        if not message:
            return
        settings = self._preferences.settings
        self._server.announce(message, self._reader.hears_announcements)
        if settings.voice and not self._reader.is_listening:
            self._speaker.say(message, settings.voice_rate)

    def publish(self, update: Update | None, is_narrated: bool = False) -> None:
        """A narrated tree is kept off the bus, so that the screen reader stays with the app's own."""
        self._update, self._is_narrated = update, is_narrated
        self._show()

    def ask(self, dialog: Node | None) -> None:
        """Shows a11yd's own window with its one field, or takes it away."""
        self._dialog = dialog
        self._show()

    def notice_reader(self) -> bool:
        """Returns whether one has just started, even if in the place of another."""
        earlier, self._clients = self._clients, self._reader.clients
        if self._reader.is_listening or not self._preferences.settings.voice:
            self._speaker.hush()
        elif earlier and self._update:
            self.say(tr("The screen reader has stopped. a11yd speaks by itself."))
        return self._reader.is_listening and not earlier & self._clients

    def _show(self) -> None:
        update, is_narrated = self._update, self._is_narrated and not self._dialog
        if self._dialog:
            field = self._dialog.children[0]
            if update and not self._is_narrated:
                update = Update(replace(update.root, children=(*update.root.children, field)), update.origin, field.id)
            else:
                update = Update(self._dialog, (0, 0), field.id)
        last, self._shown = self._shown, update
        self._server.publish(None if is_narrated else update)
        if update and self._reader.is_listening and is_narrated:
            if words := narrated(last, update):
                self.say(words)
        elif update and not self._reader.is_listening and (settings := self._preferences.settings).voice:
            title = update.root.name if last is None or last.root.id != update.root.id else ""
            for words in filter(None, (title, narrated(last, update))):
                self._speaker.say(words, settings.voice_rate)
