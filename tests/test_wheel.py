import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHIPPED = {
    "pronounce": "pronounce",
    "models": "pronounce/models",
    "sentences": "pronounce/sentences",
}
SHIPPED |= {f"plugins/{path.name}": path.name for path in ROOT.glob("plugins/pronounce_*")}


def test_the_wheel_has_every_file_and_claims_no_common_name(tmp_path):
    # Built from a copy, so that nothing left by an earlier build can stand in for a file.
    source = tmp_path / "source"
    expected = set()
    for folder, installed in SHIPPED.items():
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__py*", ".*")
        )
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        expected |= {
            f"{installed}/{path.relative_to(source / folder).as_posix()}" for path in files
        }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True)

    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == expected
    assert all(name.startswith(("pronounce/", "pronounce_")) for name in names)
    for folder, suffix in (("models", ".onnx"), ("sentences", ".txt"), ("tui", ".tcss")):
        assert any(n.startswith(f"pronounce/{folder}/") and n.endswith(suffix) for n in names)
