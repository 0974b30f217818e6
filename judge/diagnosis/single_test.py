"""An input of many tests, and a wrong line of output -> the test that it goes with. Pure."""

import re
from io import BytesIO
from itertools import islice

from judge.diagnosis import excerpts
from judge.result import Difference, SingleTest

COUNT = rb"[ \t]*(\d{1,9})[ \t]*\n"


def single_test(stdin: bytes, difference: Difference) -> SingleTest | None:
    found = re.match(COUNT, stdin)
    count = int(found[1]) if found else 0
    if count < 2 or difference.expected.line > difference.expected_lines:
        return None
    input_lines, spare_input = divmod(excerpts.count_lines(stdin) - 1, count)
    output_lines, spare_output = divmod(difference.expected_lines, count)
    if spare_input or spare_output or not input_lines:
        return None
    earlier = (difference.expected.line - 1) // output_lines
    start = 1 + earlier * input_lines
    text = b"".join(islice(BytesIO(stdin), start, start + input_lines))
    return SingleTest(earlier + 1, count, input_lines, output_lines, excerpts.beginning(text))
