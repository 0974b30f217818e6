"""A local judge for competitive programming."""

import sys

# This file has to parse on any Python, or the message would be a SyntaxError.
if sys.version_info < (3, 11) or sys.platform == "win32":
    sys.stderr.write(
        "judge: needs Python 3.11 or newer, as in `make PYTHON=python3.12 judge`, "
        "on Linux or macOS (on Windows, use WSL)\n"
    )
    sys.exit(2)
