"""A history file's bytes as text."""

from agents.errors import NotationError

MAX_FILE_BYTES = 64 * 2**20


def decode(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise NotationError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotationError(f"line {line} is not UTF-8 text: save the file as UTF-8") from None
