import sys
from zipfile import ZipFile

import pytest

from installer import layout, removal

LINKED = "ffi-8 libbz2 libcrypto-3 libexpat liblzma libmpdec-4 libssl-3"


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@pytest.fixture
def python(tmp_path):
    touch(tmp_path, "python.exe", "python.pdb", "DLLs/_ssl.pyd", "Lib/os.py", "Lib/tkinter/ttk.py")
    touch(tmp_path, *(f"Library/bin/{name}.dll" for name in [*LINKED.split(), "tk86t"]))
    touch(
        tmp_path / layout.SITE_PACKAGES,
        "xlwings32-1.dll",
        "xlwings64-1.dll",
        "xlwings/main.py",
        "xlwings/pro/tests/a.py",
        "pywin32_system32/pythoncom313.dll",
        "a.dist-info/direct_url.json",
    )
    return tmp_path


def test_dlls_go_where_they_are_looked_for_and_what_is_unused_goes(python):
    layout.make_standalone(python)
    assert files_in(python) == {
        *("python.exe", "python._pth", "xlwings32-1.dll", "xlwings64-1.dll", "pythoncom313.dll"),
        *("DLLs/_ssl.pyd", *(f"DLLs/{name}.dll" for name in LINKED.split())),
        *("Lib/os.py", "Lib/site-packages/xlwings/main.py"),
    }
    assert not (python / layout.SITE_PACKAGES / "xlwings/pro").exists()


def test_a_missing_dll_stops_the_build(python):
    (python / "Library/bin/ffi-8.dll").unlink()
    with pytest.raises(FileNotFoundError, match="ffi"):
        layout.make_standalone(python)


def test_bytecode_outlasts_a_change_of_dates_and_names_no_folder_of_the_build(python):
    layout.precompile(python, sys.executable)
    bytecode = next(python.glob("Lib/__pycache__/os.*.pyc")).read_bytes()
    unchecked_hash = (1).to_bytes(4, "little")
    assert bytecode[4:8] == unchecked_hash
    assert python.name.encode() not in bytecode


def test_the_command_finds_python_from_its_own_folder(tmp_path):
    (tmp_path / "t64.exe").write_bytes(b"MZ")
    command = tmp_path / "bin/teamsorter.exe"
    layout.write_command(command, tmp_path / "t64.exe")
    assert command.read_bytes().startswith(b"MZ#!<launcher_dir>\\..\\python\\python.exe\r\n")
    with ZipFile(command) as script:
        assert b"teamsorter_xl.__main__" in script.read("__main__.py")


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(tmp_path):
    touch(tmp_path, "a/$1.py", "a/__pycache__/b.pyc", "a.txt")
    assert removal.uninstall_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\a.txt"',
        r'Delete "$INSTDIR\a\__pycache__\*.pyc"',
        r'RMDir "$INSTDIR\a\__pycache__"',
        r'Delete "$INSTDIR\a\$$1.py"',
        r'RMDir "$INSTDIR\a"',
    ]
