from ...schema.roles import Role
from ...system.dbus_connection import Reference
from .. import constants, vocabulary
from ..bus import PREFIX, REGISTRY, ROOT
from ..objects import Published
from .shape import Interface


def parent(own: Published) -> Reference:
    return own.parent.reference if own.parent else (REGISTRY, ROOT)


def child_at(own: Published, index: int) -> Reference:
    children = own.node.children
    return own.objects.by_id[children[index].id].reference if 0 <= index < len(children) else own.null


def relations(own: Published) -> list[tuple[int, list[Reference]]]:
    others = own.objects.by_id.values()
    siblings = own.parent.children if own.parent and own.node.role == Role.RADIO else []
    targets = {
        vocabulary.LABELLED_BY: [other.reference for other in others if other.node.id == own.node.label],
        vocabulary.LABEL_FOR: [other.reference for other in others if other.node.label == own.node.id],
        # Orca counts these from the end, as GTK lists them.
        vocabulary.MEMBER_OF: [sibling.reference for sibling in reversed(siblings) if sibling.node.role == Role.RADIO],
    }
    return [(relation, references) for relation, references in targets.items() if references]


def attributes(own: Published) -> dict[str, str]:
    node = own.node
    optional = {
        "valuetext": node.value * (node.position is not None),
        "placeholder-text": node.placeholder * (node.placeholder != node.name),
    }
    return {"toolkit": "a11yd"} | {name: text for name, text in optional.items() if text}


def interfaces(own: Published) -> list[str]:
    return [PREFIX + name for name in own.interfaces]


INTERFACE = Interface(
    methods={
        "GetChildAtIndex": ("i", "(so)", child_at),
        "GetChildren": ("", "a(so)", lambda own: [child.reference for child in own.children]),
        "GetIndexInParent": ("", "i", lambda own: own.index),
        "GetRelationSet": ("", "a(ua(so))", relations),
        "GetRole": ("", "u", lambda own: vocabulary.role_of(own.node)[0]),
        "GetRoleName": ("", "s", lambda own: vocabulary.role_of(own.node)[1]),
        "GetLocalizedRoleName": ("", "s", lambda own: vocabulary.role_of(own.node)[1]),
        "GetState": ("", "au", lambda own: constants.state_words(own.states)),
        "GetAttributes": ("", "a{ss}", attributes),
        "GetApplication": ("", "(so)", lambda own: own.objects.root.reference),
        "GetInterfaces": ("", "as", interfaces),
    },
    properties={
        "Name": ("s", lambda own: own.node.spoken_name),
        "Description": ("s", lambda own: vocabulary.description_of(own.node)),
        "Parent": ("(so)", parent),
        "ChildCount": ("i", lambda own: len(own.node.children)),
        "Locale": ("s", lambda own: ""),
        "AccessibleId": ("s", lambda own: str(own.node.id)),
        "HelpText": ("s", lambda own: ""),
    },
)
