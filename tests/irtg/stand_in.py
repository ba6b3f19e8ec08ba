"""A worker that needs no Java: the real request loop, around an answer that does as it is told."""

import os
import sys
import time
from pathlib import Path

from engine.irtg.alto_worker import serve

COMMAND = [sys.executable, __file__]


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


if __name__ == "__main__":
    serve(lambda: 1 / 0 if "--broken" in sys.argv else answer)
