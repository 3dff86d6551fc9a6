"""Has the pictures of the focused window captioned in the background."""

import asyncio
from collections.abc import Callable

from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...vision.captions.captioner import Captioner

STEADY = 1.5  # seconds that a picture must stay the same; a video never does
IDLE = 60


class CaptionQueue:
    """The pictures that wait for a caption."""

    def __init__(self, captioner: Captioner) -> None:
        self._captioner = captioner
        self._wanted: dict[bytes, Pixels] = {}
        self._work = asyncio.Event()

    def use(self, model: str) -> None:
        self._captioner.use(model)

    def want(self, pictures: dict[bytes, Pixels]) -> None:
        """By fingerprint, in place of those wanted so far, the most urgent first."""
        self._wanted = pictures
        if pictures:
            self._work.set()

    async def answer(self, picture: Pixels, question: str) -> str:
        """At the user's request. With no question, it is the picture's caption."""
        try:
            if question:
                return await asyncio.to_thread(self._captioner.answer, picture, question)
            return await asyncio.to_thread(self._captioner.describe, picture)
        finally:
            self._work.set()

    async def run(self, on_caption: Callable[[], None], say: Callable[[str], None]) -> None:
        """A failure is spoken once. Later pictures are tried again, in case the model has been fetched since."""
        complaint = ""
        try:
            while True:
                await self._wait_for_work()
                earlier = set(self._wanted)
                await asyncio.sleep(STEADY)
                try:
                    while steady := [key for key in self._wanted if key in earlier]:
                        earlier.remove(steady[0])
                        await asyncio.to_thread(self._captioner.describe, self._wanted[steady[0]])
                        on_caption()
                except A11ydError as error:
                    if complaint != str(error):
                        say(complaint := str(error))
                    await asyncio.sleep(IDLE)
        finally:
            self._captioner.rest()

    async def _wait_for_work(self) -> None:
        try:
            await asyncio.wait_for(self._work.wait(), IDLE)
        except TimeoutError:
            self._captioner.rest(unless_busy=True)
            await self._work.wait()
        self._work.clear()
