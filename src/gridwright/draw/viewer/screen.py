"""One window on a model. `page/types.d.ts` describes the messages that pass each way.

A message is a line of JSON and then any bytes: a file, or a frame's dots.
"""

import json
import math
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gridwright.draw.viewer import frames
from gridwright.draw.viewer.camera import Camera
from gridwright.draw.viewer.jobs import Job
from gridwright.draw.viewer.model import Model
from gridwright.draw.viewer.moment import Moment
from gridwright.errors import BadInput
from gridwright.life import formats, steps
from gridwright.life.topology import Box, dish_box

_LARGEST_WINDOW = 8192
_SECONDS_BETWEEN_PROGRESS = 0.2
_LONGEST_TITLE = 200


class Screen:
    """Takes a page's commands, and sends it a frame whenever it is ready and there is news.

    A page asks for each frame, so a slow one is never buried in them. Frames are made on a thread
    of their own, from whatever is on show, so the camera moves while a job runs.
    """

    def __init__(self, model: Model, send: Callable[[bytes], None]) -> None:
        self._model, self._send_bytes = model, send
        self._camera = Camera(1, 1)
        self._moves = 0
        self._following = self._ready = self._closed = False
        self._fitted: Box | None = None
        """What the camera holds, until the user moves it. A resized window holds it again."""
        self._openings = -1
        self._version: int | None = None
        self._sent: Moment | None = None
        threading.Thread(target=self._send_frames, daemon=True).start()

    def close(self) -> None:
        with self._model.changed:
            self._closed = True
            self._model.changed.notify_all()

    def receive(self, message: bytes) -> None:
        line, _, data = message.partition(b"\n")
        with self._model.changed:
            try:
                self._obey(json.loads(line), data)
            except BadInput as error:
                self._model.tell(str(error), bad=True)
            except (ValueError, ArithmeticError):
                self._model.tell("the page sent a command that is not known; reload it", bad=True)
            self._model.changed.notify_all()

    def _obey(self, command: object, data: bytes) -> None:
        model = self._model
        match command:
            case ["ready"]:
                self._ready = True
                return
            case ["resize", int(width), int(height)]:
                width, height = (max(1, min(side, _LARGEST_WINDOW)) for side in (width, height))
                self._camera = replace(self._camera, width=width, height=height)
                if self._fitted and not self._following:
                    self._camera = self._camera.fitted(self._fitted)
            case ["move", int() | float() as scale, int() | float() as x, int() | float() as y]:
                self._moves += 1
                self._camera = self._camera.moved(scale, x, y)
                self._following, self._fitted = False, None
            case ["fit"]:
                self._fit()
            case ["follow", bool(on)]:
                self._following, self._fitted = on, None
            case ["draw", bool(begins), int(x), int(y), int(last_x), int(last_y)]:
                self._fitted = None
                model.draw(self._line((x, y), (last_x, last_y)), begins=begins)
            case ["play"]:
                model.play()
            case ["stop"]:
                model.stop()
            case ["step", 1 | -1 as direction]:
                model.step(direction)
            case ["go", str(generation)]:
                model.go_to(steps.parse(generation))
            case ["reset"]:
                model.reset()
            case ["step-size", str(size)]:
                model.configure(step_size=steps.parse(size))
            case ["double"]:
                model.configure(step_size=2 * model.step_size)
            case ["halve"]:
                model.configure(step_size=max(model.step_size // 2, 1))
            case ["rate", int(rate)] if rate > 0:
                model.configure(rate=rate)
            case ["trail", bool(on)]:
                model.configure(trail=on)
            case ["open", str(title)]:
                model.open(data, title[:_LONGEST_TITLE])
            case ["clear"]:
                model.clear()
            case ["soup"]:
                model.soup()
            case ["rule", str(rule)]:
                model.set_rule(rule)
            case ["undo"]:
                model.undo()
            case ["redo"]:
                model.redo()
            case ["identify"]:
                model.identify()
            case ["identify", str(generation)]:
                model.identify(steps.parse(generation))
            case ["parent"]:
                model.find_parent()
            case ["copy" | "download" as purpose]:
                model.ask("Writing", lambda job: self._export(job, purpose), aside=True)
            case ["gallery"]:
                model.ask("Reading", lambda job: self._send(frames.gallery()), aside=True)
            case _:
                raise ValueError(command)
        self._version = None

    def _fit(self) -> None:
        """The whole dish, unless the pattern would be a speck in it."""
        pattern = self._model.moment.pattern
        box = pattern.box or Box(0, 0, 1, 1)
        dish = pattern.grid and dish_box(pattern.grid)
        self._fitted = dish if dish and max(dish[2:]) <= 4 * max(*box[2:], 64) else box
        self._camera = self._camera.fitted(self._fitted)

    def _line(self, start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
        """The cells on the way from one pixel to another."""
        if self._camera.level:
            raise BadInput("zoom in to draw: a cell is smaller than a pixel here")
        if math.dist(start, end) > 2 * _LARGEST_WINDOW:
            raise ValueError(start, end)
        (x, y), (last_x, last_y) = self._camera.cell_at(*start), self._camera.cell_at(*end)
        right, down = last_x - x, last_y - y
        gaps = max(abs(right), abs(down), 1)
        way = range(gaps + 1)
        return [(x + round(right * at / gaps), y + round(down * at / gaps)) for at in way]

    def _export(self, job: Job, purpose: str) -> None:
        """Send the pattern as RLE or, if it has too many cells for that, as a macrocell."""
        moment = self._model.moment

        def written(extension: str) -> bytes:
            pieces = []
            for piece in formats.WRITERS[extension](moment.pattern, self._model.tell):
                job.check()
                pieces.append(piece)
            return b"".join(pieces)

        try:
            extension, data = ".rle", written(".rle")
        except BadInput:
            extension, data = ".mc", written(".mc")
        self._send({"type": purpose, "name": moment.title.partition(".")[0] + extension}, data)

    def _send(self, message: dict[str, Any], data: bytes = b"") -> None:
        self._send_bytes(json.dumps(message, separators=(",", ":")).encode() + b"\n" + data)

    def _send_frames(self) -> None:
        model, painter = self._model, frames.Painter()
        while True:
            with model.changed:
                while not (self._closed or (self._ready and self._version != model.version)):
                    model.changed.wait(_SECONDS_BETWEEN_PROGRESS if model.jobs else None)
                    if any(job.slow for job in model.jobs):
                        self._version = None
                if self._closed:
                    return
                self._ready, self._version = False, model.version
                self._aim()
                moment, camera = model.moment, self._camera
                status = {**frames.status(model), "moves": self._moves, "follow": self._following}
                model.shown = moment
                model.changed.notify_all()
            if about := frames.about(moment, self._sent):
                self._send(about)
            self._sent = moment
            picture, dots = painter.picture(moment, camera)
            self._send({"type": "frame", **status, **picture}, dots)

    def _aim(self) -> None:
        """Fit a new pattern, follow one that runs, and find one that has been reset."""
        moment, box = self._model.moment, self._model.moment.pattern.box
        is_reset = self._sent and self._sent.pattern is not moment.pattern is self._sent.start
        if self._openings != self._model.openings:
            self._openings = self._model.openings
            self._fit()
        elif box and is_reset and (self._following or not self._camera.sees(box)):
            self._fit()
        elif box and self._following:
            self._camera = self._camera.following(box)
