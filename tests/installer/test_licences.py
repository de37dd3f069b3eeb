import json

import pytest

from installer import licences
from installer.licences import Dependency


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def test_a_wheel_gives_every_licence_that_it_holds_in_any_encoding(tmp_path):
    files = {
        "a-1.dist-info/METADATA": b"Name: a\nVersion: 1\nLicense-Expression: MIT\n",
        "a-1.dist-info/licenses/AUTHORS": "Zoë".encode("cp1252"),
        "a/vendored/COPYING": "© Them".encode(),
        "a/licence.py": b"code",
        "a/data.txt": b"data",
    }
    write(tmp_path, files | {"a-1.dist-info/RECORD": ",,\n".join([*files, ""]).encode()})
    assert list(licences.installed_wheels(tmp_path)) == [
        Dependency("a", "1", "MIT", ("© Them", "Zoë"))
    ]


def test_only_conda_packages_that_are_carried_are_listed(tmp_path):
    for name in ("zlib", "tk"):
        record = {
            "name": name,
            "version": "1",
            "license": "Zlib",
            "files": [f"Library/bin/{name}.dll", "README"],
            "extracted_package_dir": str(tmp_path / name),
        }
        write(tmp_path / "python", {f"conda-meta/{name}.json": json.dumps(record).encode()})
        write(tmp_path / name, {"info/licenses/LICENSE": f"Terms of {name}".encode()})
    write(tmp_path / "python", {"DLLs/zlib.dll": b"", "README": b""})
    packages = licences.conda_packages(tmp_path / "python")
    text = licences.as_text(licences.remaining_packages(tmp_path / "python", packages))
    assert "Terms of zlib" in text
    assert "tk" not in text


def test_a_package_that_only_names_the_apache_licence_is_given_its_text():
    openssl = Dependency("openssl", "3", "Apache-2.0", ("Apache's terms",))
    text = licences.as_text([openssl, Dependency("a", "1", "Apache-2.0", ())])
    assert text.count("Apache's terms") == 2


def test_any_other_package_with_no_licence_stops_the_build():
    with pytest.raises(licences.MissingLicenceError, match="a 1"):
        licences.as_text([Dependency("a", "1", "MIT", ())])
