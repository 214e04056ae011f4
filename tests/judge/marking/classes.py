"""Building a class's folder or zip, and reading its marks."""

import io
import json
import zipfile


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def rows_of(result):
    assert result.exit_code == 0, result.stderr
    return {row["pupil"]: row for row in json.loads(result.stdout)["pupils"]}


def outcomes_of(result):
    return {name: (row["points"], row["verdict"]) for name, row in rows_of(result).items()}
