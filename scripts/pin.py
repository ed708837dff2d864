"""Move every dependency to its newest allowed version, and pin it in pyproject.toml.

The pins stand in for a committed uv.lock, which would record one machine's download addresses.
Run it as `python3 scripts/pin.py`, then `.ci/run`.
"""

import subprocess
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MARK = "\n# Written by scripts/pin.py.\n"


def main() -> None:
    project = ROOT / "pyproject.toml"
    unpinned = project.read_text(encoding="utf-8").partition(MARK)[0]
    project.write_text(unpinned, encoding="utf-8")
    subprocess.run([ROOT / "scripts/uv", "lock", "--upgrade"], check=True)
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    versions = Counter(package["name"] for package in packages)
    newest = {package["name"]: package["version"] for package in packages if package["name"] != "spellwright"}
    # A package that needs different versions on different Pythons is held to the newest of them.
    pins = "".join(
        f'    "{name}{"==" if versions[name] == 1 else "<="}{version}",\n' for name, version in newest.items()
    )
    project.write_text(f"{unpinned}{MARK}[tool.uv]\nconstraint-dependencies = [\n{pins}]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
