"""Runs one Golly script for `life`. The arguments are the script, the commands, and the folders of packages.

A call is a line of JSON on standard error, after the character 1. Its reply is a line on standard input.
"""

import json
import os
import runpy
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

script, names, *folders = sys.argv[1:]
# The programs that a script starts must not read the replies.
replies = os.fdopen(os.dup(0), "rb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
calls = sys.stderr.buffer


def plain(value: Any) -> Any:
    """What stands for a number or a list, such as NumPy's types."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def command(name: str) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        calls.write(b"\1" + json.dumps([name, arguments], default=plain).encode() + b"\n")
        calls.flush()
        result, error = json.loads(replies.readline() or b'[null, ""]')
        if error is not None:
            raise RuntimeError(error) if error else KeyboardInterrupt()
        return tuple(result["tuple"]) if isinstance(result, dict) else result

    return call


def getpattern() -> Any:
    return __import__("life").Pattern.parse(command("_export")())


def setpattern(pattern: Any) -> None:
    command("_import")(pattern.__reduce__()[1][0])


golly = sys.modules["golly"] = types.ModuleType("golly")
vars(golly).update({name: command(name) for name in names.split()}, getpattern=getpattern, setpattern=setpattern)
sys.argv = [script]
sys.path.extend(folders)
try:
    runpy.run_path(script, run_name="__main__")
except KeyboardInterrupt:
    pass
except Exception as error:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith("<") and "runpy" not in frame.filename]
    command("continue")("".join(report.format()))
