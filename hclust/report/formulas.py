"""Text that a spreadsheet would run as a formula. CSV files put an apostrophe before it.

The patterns mean the same in Python, Arrow and JavaScript, and are used in all three.
"""

import re

FORMULA = r"^(\s*[=+@-]|[\t\r])"
#: Exempt: a signed number, however its digits are grouped, and a lone sign.
SIGNED_NUMBER = r"^ *[+-]([.,]?[0-9][0-9., ]*([eE][+-]?[0-9]+)?%?)?$"


def neutralised(text: str) -> str:
    is_formula = re.match(FORMULA, text) and not re.fullmatch(SIGNED_NUMBER, text)
    return f"'{text}" if is_formula else text
