"""A result as one line of JSON."""

import json

import msgspec

from pronounce.scoring.result import Result


def json_line(result: Result) -> str:
    try:
        return result.to_json() + "\n"
    except UnicodeEncodeError:  # a file name or an argument in another encoding
        line = json.dumps(msgspec.to_builtins(result), ensure_ascii=False, separators=(",", ":"))
        return line.encode(errors="replace").decode() + "\n"
