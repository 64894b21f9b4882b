"""Print the lowest version that pyproject.toml allows of each dependency, as constraints for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    floor = re.match(r"([\w.-]+)(?:\[.*\])?>=([^,;]+)", requirement)
    assert floor, f"{requirement} has no lowest version"
    print(f"{floor[1]}=={floor[2]}")
