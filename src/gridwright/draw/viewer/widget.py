"""The viewer in a notebook. Its messages ride on the kernel's own connection to the page."""

from typing import Any

from gridwright.draw.viewer.model import Model
from gridwright.draw.viewer.screen import Screen
from gridwright.draw.viewer.script import script
from gridwright.life.arguments import wrong_type
from gridwright.life.pattern import Pattern

try:
    from anywidget import AnyWidget
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        "the notebook's viewer needs anywidget: pip install 'gridwright[notebook]'"
    ) from None

LARGEST_FILE = 8 << 20
"""Jupyter's server drops the kernel's connection at a message of 10 MB."""


class Viewer(AnyWidget):
    """A pattern to watch and change in a notebook. `pattern` is what is on show."""

    _esm = f"{script('notebook.js')}\nexport default viewer.widget({LARGEST_FILE});"

    def __init__(self, pattern: Pattern) -> None:
        self._model = Model(pattern)
        self._screens: dict[str, Screen] = {}
        super().__init__()
        self.on_msg(self._receive)

    @property
    def pattern(self) -> Pattern:
        """What is on show now. Assign to it to show another."""
        return self._model.moment.pattern

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        if not isinstance(pattern, Pattern):
            raise wrong_type(pattern, "a Pattern")
        self._model.replace(pattern)

    def close(self) -> None:
        self._model.stop()
        while self._screens:
            self._screens.popitem()[1].close()
        super().close()

    def _receive(self, _widget: object, content: Any, buffers: list[memoryview]) -> None:
        """Each output that shows the widget is a screen. It leaves by a message without bytes."""
        name = content["screen"]
        if name not in self._screens:
            self._screens[name] = Screen(self._model, lambda data: self.send(content, [data]))
        if buffers:
            self._screens[name].receive(bytes(buffers[0]))
        else:
            self._screens.pop(name).close()

    def __repr__(self) -> str:
        return f"<Viewer of {self.pattern!r}>"
