"""A worker that needs no Java: the real request loop, around an answer that does as it is told."""

import os
import time
from pathlib import Path


def answer(request):
    print("noise, as Java prints it", flush=True)
    if "touch" in request:
        Path(request["touch"]).write_text(str(os.getpid()))
    if "exit" in request:
        os._exit(3)
    if "raise" in request:
        raise RuntimeError(request["raise"])
    time.sleep(600 if "grammar" in request else request.get("sleep", 0))
    return {"pid": os.getpid(), "request": request}


def start():
    return answer


def fail_to_start():
    raise OSError
