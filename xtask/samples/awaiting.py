"""Runs a Python file that may `await` outside a function, as samples do."""

import ast
import asyncio
import sys
from pathlib import Path

path = Path(sys.argv[1])
code = compile(path.read_bytes(), path, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
if waiting := eval(code, {"__name__": "__main__"}):
    asyncio.run(waiting)
