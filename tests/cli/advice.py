"""The command that `grille recover` advises in its last note."""

import shlex

from tests.support import run


def advised_command(result):
    return result.stderr.splitlines()[-1].removeprefix("note: to decrypt: ")


def decrypted_as_advised(result):
    words = shlex.split(advised_command(result))
    assert words[:2] == ["gridwright", "grille"], words
    decrypted = run(*words[1:])
    assert decrypted.exit_code == 0, decrypted.stderr
    return decrypted.stdout
