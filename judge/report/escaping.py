"""Text from files and programs -> text that is safe on a terminal. Pure."""


def escape(char: str) -> str:
    undecodable = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) - 0xDC00:02x}" if undecodable else ascii(char)[1:-1]


def safe(text: str, keep: str = "") -> str:
    unsafe = (char for char in set(text) if not char.isprintable() and char not in keep)
    return text.translate({ord(char): escape(char) for char in unsafe})


def clip(text: str, most: int) -> str:
    return safe(text[:most]) + "..." * (len(text) > most)
