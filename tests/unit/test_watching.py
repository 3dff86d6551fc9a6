import asyncio
from unittest.mock import AsyncMock, Mock

from a11yd.daemon.watching import Watcher


def test_a_fault_in_a_visit_is_spoken_and_frees_the_keys_without_leaking_text(capsys):
    around, router = Mock(), Mock()
    watcher = Watcher(around, router, Mock(), Mock(), Mock())
    watcher.visit = Mock(run=AsyncMock(side_effect=KeyError("words on the screen")))
    asyncio.run(watcher._guarded(watcher.visit.run))
    router.aim.assert_called_with(None)
    assert "because of an error" in around.say.call_args[0][0]
    printed = capsys.readouterr().err
    assert "KeyError" in printed
    assert "words on the screen" not in printed
