"""What outlasts a visit to a window."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from ..desktop.protocol import Desktop
from ..live.pointer import Clicker
from ..live.snapshotter import Looker
from ..schema.keys import Key
from .describing import Describer
from .labelling import Labeller
from .place import Place
from .preferences import Preferences
from .presenting import Presenter


@dataclass
class Knobs:
    """What has been learnt of an app's knobs."""

    notch: float = 0  # how far the wheel turns one, of 100
    drags_straight: bool = False


@dataclass
class Surroundings:
    desktop: Desktop
    looker: Looker
    clicker: Clicker
    describer: Describer
    labeller: Labeller
    presenter: Presenter
    preferences: Preferences
    replan: Callable[[], None]
    echo: Callable[[list[Key]], None]
    browsed_apps: set[str] = field(default_factory=set)
    knobs: defaultdict[str, Knobs] = field(default_factory=lambda: defaultdict(Knobs))  # by app
    advised: set[str] = field(default_factory=set)  # the scripts that the user has been told how to read
    places: OrderedDict[tuple[int | None, int], Place] = field(default_factory=OrderedDict)
    search: str = ""

    def say(self, message: str) -> None:
        self.presenter.say(message)
