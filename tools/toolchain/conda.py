"""Installs conda-forge packages: `conda.py PREFIX SPEC...`. Runs where py-rattler is installed."""

import asyncio
import os
import sys

import rattler


async def install(prefix: str, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
    # py-rattler's worker threads can crash an interpreter that is shutting down.
    os._exit(0)
