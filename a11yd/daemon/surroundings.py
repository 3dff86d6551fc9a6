"""What outlasts a visit to a window."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from ..desktop.protocol import Desktop
from ..schema.elements import Pixels
from ..schema.keys import Key
from ..schema.nodes import Update
from .clicking import Clicker
from .looking import Looker
from .place import Place


@dataclass
class Surroundings:
    desktop: Desktop
    looker: Looker
    clicker: Clicker
    want_captions: Callable[[dict[bytes, Pixels]], None]
    publish: Callable[[Update | None], None]
    say: Callable[[str], None]
    replan: Callable[[], None]
    echo: Callable[[list[Key]], None]
    browsed_apps: set[str] = field(default_factory=set)
    places: OrderedDict[tuple[int | None, int], Place] = field(default_factory=OrderedDict)
