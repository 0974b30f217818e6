"""Text from files and programs -> text that is safe on a terminal. Pure."""


def escape(char: str) -> str:
    undecodable = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) - 0xDC00:02x}" if undecodable else ascii(char)[1:-1]


def safe(text: str, keep: str = "") -> str:
    """Escape every character that does not print, apart from those in `keep`."""
    unsafe = (char for char in set(text) if not char.isprintable() and char not in keep)
    return text.translate({ord(char): escape(char) for char in unsafe})


def clip(text: str, most: int) -> str:
    """Return the text's beginning, with dots if there is more."""
    return safe(text[:most]) + "..." if len(text) > most else safe(text)


def clip_start(text: str, most: int) -> str:
    """Return the text's end, with dots if there is more."""
    return "..." + safe(text[-most:]) if len(text) > most else safe(text)
