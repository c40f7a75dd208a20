import sysconfig
import venv
from pathlib import Path


def borrowing_venv(folder):
    """Makes a venv that has the tests' own packages, all but DEX. Returns its site-packages."""
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/*/site-packages"))
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if "dex_fpa" not in package.name and package.name != "__pycache__":
            (packages / package.name).symlink_to(package)
    return packages
