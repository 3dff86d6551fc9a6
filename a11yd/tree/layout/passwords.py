"""Knows a password field by its words, before it shows any mask."""

import re

from ...schema.geometry import Box
from ...schema.nodes import Line, Node
from ...schema.roles import Role, State
from ..reading_order import in_reading_order
from .controls import masked

PASSWORD = re.compile(
    r"pass ?(word|phrase|code|wort)|passwd|\b(pin|cvv|cvc|secret)\b|kennwort|mot de passe|contraseña|senha|wachtwoord"
    r"|lösenord|salasana|hasło|heslo|şifre|пароль|κωδικ|密码|密碼|パスワード|비밀번호",
    re.IGNORECASE,
)
AGAIN = re.compile(
    r"confirm|verif|repe[at]|re-?(type|enter)|again|wiederhol|bestätig|répét|herhaal|bevestig|повтор|подтвер|确认|確認",
    re.IGNORECASE,
)


def password_fields(fields: list[Node]) -> list[Node]:
    """Those that are named so, and one that asks for the password before it again."""
    found, follows_one = [], False
    for field in in_reading_order(fields):
        is_asked_for = PASSWORD.search(field.name) or (follows_one and AGAIN.search(field.name))
        if is_password := bool(is_asked_for) and State.MULTILINE not in field.states:
            found.append(masked(field, field.lines[0].box if field.lines else None))
        follows_one = is_password or State.PASSWORD in field.states
    return found


def password_prompt(nodes: list[Node]) -> list[Node]:
    """A terminal asks with its last line, and draws no field."""
    labels = {node.label for node in nodes if State.MULTILINE not in node.states}
    lines: list[Line] = [line for node in nodes if node.id not in labels for line in node.lines]
    last = max(lines, key=lambda line: line.box.bottom, default=None)
    if last is None or not PASSWORD.search(last.text) or ":" not in last.text[-3:]:
        return []
    if any(node.box.bottom > last.box.bottom and State.MULTILINE not in node.states for node in nodes):
        return []
    box = Box(last.box.right, last.box.y, last.box.height, last.box.height)
    return [Node(Role.TEXTFIELD, box, last.text.rpartition(":")[0], frozenset({State.PASSWORD, State.FOCUSED}))]
