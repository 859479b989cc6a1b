"""The backup file, without a browser."""

import os
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from calabresella import InputError, Progress
from calabresella.training.progress import Mark
from calabresella.web.api.backup import backup_of, restore
from tests.web.site.conftest import RELEASE_0_2


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE_0_2 / "player", tmp_path / "player")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*.*")}


def zipped(files):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_match_that_has_gone_on_stays_in_hand_beside_the_backups_copy(folder):
    first, second = sorted(folder.glob("matches/*"))
    for file in (first, second):
        os.utime(file, (1.7e9, 1.7e9))
    backup, before = backup_of(folder), contents(folder)
    first.write_bytes(b"three moves later")
    second.unlink()
    for _ in range(2):
        assert restore(backup, folder, replace=False) is None
    copy = {first.name: b"three moves later", f"{first.stem}-2.json": before[first.name]}
    assert contents(folder) == before | copy
    assert max(folder.glob("matches/*"), key=os.path.getmtime) == first


def test_other_progress_is_replaced_only_after_a_question(folder):
    backup = backup_of(folder)
    Progress(folder / "progress.sqlite").mark(Mark.STEP, "tricks")
    before = contents(folder)
    assert "Replace" in restore(backup, folder, replace=False)
    assert contents(folder) == before
    assert restore(backup, folder, replace=True) is None
    assert contents(folder).items() >= contents(RELEASE_0_2 / "player").items()


def test_a_backup_of_matches_alone_leaves_the_progress(folder):
    before = contents(folder)
    backup = zipped({"calabresella/matches/a.json": "{}", "__MACOSX/matches/._a.json": "x"})
    assert restore(backup, folder, replace=True) is None
    assert contents(folder) == before | {"a.json": b"{}"}


def test_a_file_that_is_no_whole_backup_changes_nothing(folder):
    backup, before = backup_of(folder), contents(folder)
    for wrong in [
        b"",
        b"Thursday at eight",
        backup[:-200],
        backup[:100] + bytes(20) + backup[120:],
        before["progress.sqlite"][:5000],
        zipped({"notes.txt": "Thursday"}),
        zipped({"progress.sqlite": "Thursday", "matches/a.json": "{}"}),
    ]:
        with pytest.raises(InputError, match="nothing was changed"):
            restore(wrong, folder, replace=True)
        assert contents(folder) == before
