"""The solver's C core. Everything else about the package is in pyproject.toml."""

import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup

CORE = Path("nonoscan/solver/core")

# With the stable ABI, one wheel serves every Python from 3.11 on. Free-threaded builds lack it.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    ext_modules=[
        Extension(
            "nonoscan.solver._core",
            sources=sorted(path.as_posix() for path in CORE.glob("*.c")),
            depends=sorted(path.as_posix() for path in CORE.glob("*.h")),
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
            py_limited_api=STABLE_ABI,
            extra_compile_args=(
                ["/std:c11"]
                if sys.platform == "win32"
                else ["-std=c11", "-O2", "-fvisibility=hidden"]
            ),
            # Without a compiler the install goes on, and the Python twin does the work.
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
)
