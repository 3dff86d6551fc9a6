"""Text without what a misreading most often changes. Baselines store hashes of this, so it is frozen."""

from functools import lru_cache


@lru_cache(4096)
def loose(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())).replace("i", "l") or text.strip()
