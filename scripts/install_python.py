"""Installs conda-forge's build of a version of Python into a folder."""

import asyncio
import os
import sys

import rattler


async def install(version: str, folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [f"python={version}"], virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
    # Rattler's threads outlive the call, and can crash an interpreter that is shutting down.
    os._exit(0)
