from importlib.metadata import version

from .shape import Interface

_registration = {"id": 0}  # the registry hands it out

INTERFACE = Interface(
    methods={
        "GetLocale": ("u", "s", lambda own, category: ""),
        "GetApplicationBusAddress": ("", "s", lambda own: ""),
    },
    properties={
        "ToolkitName": ("s", lambda own: "a11yd"),
        "Version": ("s", lambda own: version("a11yd")),
        "ToolkitVersion": ("s", lambda own: version("a11yd")),
        "AtspiVersion": ("s", lambda own: "2.1"),
        "Id": ("i", lambda own: _registration["id"]),
    },
    setters={"Id": lambda own, number: _registration.update(id=number)},
)
