"""A long input, and a wrong line of output -> the lines that may have led to it. Pure."""

import re
from io import BytesIO
from itertools import islice

from judge.diagnosis import excerpts
from judge.result import Difference, InputPart


def input_part(stdin: bytes, difference: Difference) -> InputPart | None:
    """Return none unless the first line counts the answer's lines, and divides the others."""
    count, wrong_line = difference.expected_lines, difference.expected.line
    lines_each, spare = divmod(excerpts.count_lines(stdin) - 1, count)
    has_count = re.match(rb"[ \t]*%d[ \t]*\n" % count, stdin)
    if not has_count or count == 1 or wrong_line > count or spare or not lines_each:
        return None
    end = 1 + wrong_line * lines_each
    text = b"".join(islice(BytesIO(stdin), end - lines_each, end))
    return InputPart(end - lines_each + 1, lines_each, excerpts.beginning(text))
