"""Masks PANs and Indian mobile numbers in text bound for the warehouse or a log, and digests names.

The patterns avoid look-around so that Polars can apply them to whole columns too.
"""

import hashlib
import re
import unicodedata

_EDGE = r"[^0-9A-Za-z]"
# In both patterns, group 1 is the character before, group 2 the four kept, group 3 the character after.
PAN = rf"(^|{_EDGE})[A-Za-z]{{5}}[0-9]([0-9]{{3}}[A-Za-z])({_EDGE}|$)"
PHONE = r"(^|[^0-9])(?:\+?91[ -]?|0)?[6-9][0-9]{4}[ -]?[0-9]([0-9]{4})([^0-9]|$)"
HIDDEN = "******"
_TITLE = re.compile(r"mr|mrs|ms|mx|miss|master|dr|prof|shri|sri|sh|smt|shrimati|kum|late|capt|col|adv")
_NO_NAME = re.compile(r".?|n ?a|nil|none|null|not (applicable|available|registered)")


def masked(text: str, keep: str | None = None) -> str:
    """`keep` is a broker's client code, which can look like a phone number and is not one."""
    if keep and keep.isdigit() and len(keep) == 10 and keep in text:
        return keep.join(masked(part) for part in text.split(keep))
    # Neighbouring matches share an edge character, so a second pass catches every other one.
    for pattern in (PAN, PAN, PHONE, PHONE):
        text = re.sub(pattern, rf"\g<1>{HIDDEN}\g<2>\g<3>", text)
    return text


def pan_account(pan: str) -> str:
    """The name of an account that only a PAN identifies."""
    return f"pan-{pan.strip().upper()[-4:]}"


def name_keys(name: str) -> tuple[str, ...]:
    """Short digests of a person's name, which ignore case, titles, punctuation and the order of its words.

    The first is of all the words. A name of three or more has a second, of its first and last, so
    `Mrs. Asha K. Rao` and `RAO ASHA` share a key. Text with no name in it has none.
    """
    words = _name_words(name)
    if _NO_NAME.fullmatch(" ".join(words)):
        return ()
    forms = [words, [words[0], words[-1]]] if len(words) > 2 else [words]
    return tuple(
        hashlib.blake2s(" ".join(sorted(form)).encode(), digest_size=6).hexdigest() for form in forms
    )


def _name_words(name: str) -> list[str]:
    """An apostrophe joins, as in D'Souza. Other punctuation separates, and a word with a digit is no name."""
    text = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", name).casefold())
    spaced = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text)
    return [word for word in spaced.split() if not _TITLE.fullmatch(word) and not re.search(r"\d", word)]
