"""Reads text files as people save them, into UTF-8 with LF line ends."""

import codecs
import os
import stat
from pathlib import Path

from judge.errors import JudgeError

MB = 1 << 20
SIZE_LIMIT_MB = 256
WIDE_ENCODINGS = {  # UTF-32 first: its mark starts with UTF-16's
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def unify_newlines(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def with_final_newline(data: bytes) -> bytes:
    return data + b"\n" if data and not data.endswith(b"\n") else data


def check_size(size: int, origin: object) -> None:
    if size > SIZE_LIMIT_MB * MB:
        raise JudgeError(f"{origin}: larger than the limit of {SIZE_LIMIT_MB} MB")


def plain_text(data: bytes, origin: object) -> bytes:
    """Convert to UTF-8 if there is a byte-order mark, and make each line end an LF."""
    check_size(len(data), origin)
    for encoding, marks in WIDE_ENCODINGS.items():
        if data.startswith(marks):
            try:
                data = data.decode(encoding).encode()
            except UnicodeDecodeError:
                raise JudgeError(f"{origin}: damaged {encoding.upper()} text") from None
    return unify_newlines(data.removeprefix(codecs.BOM_UTF8))


def clean(data: bytes, origin: object) -> bytes:
    """Return plain text whose last line has an end too, as an input's must."""
    return with_final_newline(plain_text(data, origin))


def read_text(path: Path) -> bytes:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # opening a named pipe would wait for ever
        raise JudgeError(f"{path}: not a regular file")
    check_size(status.st_size, path)
    return plain_text(path.read_bytes(), path)
