"""A local judge for competitive programming."""

import sys

# This file has to parse on any Python, or the message would be a SyntaxError.
if sys.version_info < (3, 11) or sys.platform == "win32":
    sys.stderr.write(
        "judge: needs Linux or macOS (on Windows, use WSL), and Python 3.11 or newer. "
        "Install that, then name it: make PYTHON=/path/to/python3 judge\n"
    )
    sys.exit(2)
