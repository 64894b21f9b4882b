"""Each release has a folder here, named after its commit, with one archive a game and one for the surface."""

import io
import json
import tarfile
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/surface.tar.xz"))


@cache
def files(release, archive):
    with tarfile.open(HERE / release / f"{archive}.tar.xz") as opened:
        return {each.name: opened.extractfile(each).read() for each in opened}


def read(release, archive, name):
    return json.loads(files(release, archive)[f"{name}.json"])


def write(folder, archive, contents):
    """Bytes are stored as they are, and anything else as JSON. An archive is never written twice."""
    with tarfile.open(folder / f"{archive}.tar.xz", "x:xz") as opened:
        for name, value in contents.items():
            data = value if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False, indent=1).encode()
            info = tarfile.TarInfo(name)
            info.size = len(data)
            opened.addfile(info, io.BytesIO(data))
