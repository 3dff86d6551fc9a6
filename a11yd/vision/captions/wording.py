"""Turns what the model wrote into one clean, complete sentence, or into nothing."""

import re
from itertools import pairwise

LEAD_IN = re.compile(
    r"^((in|on) (this|the) (image|picture|photo|foreground|cent(er|re)|middle)( of (this|the) \w+)?,? ?"
    r"|(we|i|you) can see |that |there (is|are) "
    r"|(this|the) (image|picture|photo(graph)?) (shows|depicts|features|contains|consists of|is of|is) "
    r"|(this|it|here) is |an? (image|picture|photo(graph)?) of )+",
    re.IGNORECASE,
)
CLAUSE = re.compile(r",? (?:and|with|while|which|that|as well as) |, |; ")
STUTTER = re.compile(r"\b(\w+(?: \w+){0,3}?)(?:,? (?:and )?\1\b)+", re.IGNORECASE)
LEAST_WORDS = 2


def sentence(written: str) -> str:
    text, *rest = re.split(r"[.!?](?=[\"”']?(?:\s|$))", " ".join(written.split()), maxsplit=1)
    text = STUTTER.sub(r"\1", LEAD_IN.sub("", text))
    cuts = [(0, 0), *(match.span() for match in CLAUSE.finditer(text)), (len(text), len(text))]
    clauses = [text[start[1] : end[0]].lower() for start, end in pairwise(cuts)]
    # A sentence that ran out of room loses its last clause; one that goes round in circles ends where it does.
    whole = len(clauses) - (not rest)
    kept = next((index for index in range(whole) if clauses[index] in clauses[:index]), whole)
    text = text[: cuts[kept][0]].strip(" ,;:")
    text += '"' * (text.count('"') % 2)
    return f"{text[0].upper()}{text[1:]}." if len(text.split()) >= LEAST_WORDS else ""
