import os

import pytest

from adaboost_lab.model.saving import check_writable, saving


def folder(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def save(path, text):
    with saving(path) as file:
        file.write(text)


def test_text_is_saved_as_it_is_in_utf_8(tmp_path):
    save(tmp_path / "a", "α\r\n\n")
    assert folder(tmp_path) == {"a": b"\xce\xb1\r\n\n"}


@pytest.mark.parametrize("name", ["old", "new"])
def test_a_save_that_is_cut_short_changes_nothing(name, tmp_path):
    (tmp_path / "old").write_text("kept")
    with pytest.raises(KeyboardInterrupt), saving(tmp_path / name) as file:
        file.write("half")
        file.flush()
        raise KeyboardInterrupt
    assert folder(tmp_path) == {"old": b"kept"}


@pytest.mark.parametrize("name", ["old", "new"])
def test_checking_changes_nothing(name, tmp_path):
    (tmp_path / "old").write_text("kept")
    check_writable(tmp_path / name)
    assert folder(tmp_path) == {"old": b"kept"}


def test_an_error_names_the_users_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="my-model"):
        save(tmp_path / "absent" / "my-model", "")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_permissions_and_links_are_kept(tmp_path):
    old, link, new, usual = (tmp_path / name for name in ("old", "link", "new", "usual"))
    old.touch()
    old.chmod(0o640)
    link.symlink_to(old)
    save(link, "replaced")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "replaced", 0o640)

    save(new, "")
    usual.touch()
    assert new.stat().st_mode == usual.stat().st_mode
