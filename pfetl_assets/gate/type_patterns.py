"""The text that each type accepts. Engines' own casts disagree, so every engine goes by these."""

# Unicode's white space, which the engines would otherwise each define for themselves.
SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
WHOLE_NUMBER = r"^([+-]?[0-9]+)(?:\.0*)?$"  # 17.0 is one; 17.6 is not
NUMBER = r"^([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)$"
DAY = r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}"  # Polars alone would put 05-03-24 in the year 5
HOUR, MINUTE = "(?:[01][0-9]|2[0-3])", "[0-5][0-9]"
DATE = rf"^({DAY})(?:[T ]{HOUR}:{MINUTE}(?::{MINUTE}(?:\.[0-9]{{1,9}})?)?)?$"
# Its groups are the day, the hour and minute, the seconds, and the offset's sign, hours and minutes.
TIMESTAMP = (
    rf"^({DAY})(?:[T ]({HOUR}:{MINUTE})(?::({MINUTE}(?:\.[0-9]{{1,9}})?))?"
    rf"(?: ?(?:Z|UTC|([+-])({HOUR})(?::?({MINUTE}))?))?)?$"
)
PLAIN_TIMESTAMP = rf"^{DAY}[T ]{HOUR}:{MINUTE}:{MINUTE}Z?$"  # the commonest, which is quicker to read
NEEDLESS_ZEROS = r"(\.[0-9]*[1-9])0+$|\.0+$"
BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0"), False
)
