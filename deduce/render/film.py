"""A replay as data for its page: every sprite once, and a frame for each moment."""

from collections.abc import Iterable

from deduce.core.bits import bits
from deduce.core.puzzle import Json
from deduce.core.state import Snapshot
from deduce.render.moments import Moment, Replay
from deduce.render.scene import Scene, Windows
from deduce.render.summary import inert
from deduce.render.svg import Artist, Sprite, classes, windows_of


class Film:
    """A frame lists only the sprites of the position that come or go. That keeps a page small."""

    def __init__(self, replay: Replay, artist: Artist) -> None:
        self.replay, self.artist = replay, artist
        self._sprites: dict[Sprite, int] = {}
        self._entries: dict[str, int] = {}  # of the legend
        self._written: dict[int, set[Sprite]] = {}  # by variable
        self._position: Snapshot | None = None
        self._windows: Windows = {}

    def to_json(self) -> Json:
        frames = list(map(self._frame, self.replay.moments, self.replay.routes))
        views = [list(printed.view) for printed in self.artist.printed]
        return {
            "sprites": list(self._sprites),
            "entries": list(self._entries),
            "views": views,
            "frames": frames,
        }

    def _frame(self, moment: Moment, routes: dict[str, int]) -> Json:
        scene = moment.scene
        windows = self._steady(scene)
        panels = [
            self._shot(panel.scene, panel.windows)
            | {
                "title": inert(panel.title),
                "phrase": inert(panel.phrase),
                "verdict": panel.verdict,
                "branch": panel.branch,
            }
            for panel in scene.panels
        ]
        entries = self.artist.entries(scene, windows)
        return self._shot(scene, windows) | {
            "flip": self._numbered(sorted(self._flips(scene.position))),
            "legend": [self._entries.setdefault(it, len(self._entries)) for it in entries],
            "panels": panels,
            "busy": sorted({ink.sheet for ink in scene.involved()}),
            "moves": routes,
        }

    def _steady(self, scene: Scene) -> Windows:
        """A window stays where it is for as long as the steps do."""
        windows, needed = windows_of(scene), scene.windows()
        for sheet, old in self._windows.items():
            if old.holds(needed[sheet]) and [*map(len, old)] == [*map(len, windows[sheet])]:
                windows[sheet] = old
        self._windows = windows
        return windows

    def _shot(self, scene: Scene, windows: Windows) -> Json:
        """What a scene adds to its position, what it hides of it, and how each board is cut."""
        artist = self.artist
        return {
            "marks": self._numbered(artist.overlay(scene)),
            "hides": self._numbered(sorted(map(artist.written, scene.hidden()))),
            "cuts": [
                printed.cuts(windows[sheet]) if sheet in windows else None
                for sheet, printed in enumerate(artist.printed)
            ],
            "style": classes(scene),
        }

    def _numbered(self, sprites: Iterable[Sprite]) -> list[int]:
        return [self._sprites.setdefault(sprite, len(self._sprites)) for sprite in sprites]

    def _flips(self, position: Snapshot) -> set[Sprite]:
        diagram, flipped = self.artist.diagram, set[Sprite]()
        for var in bits(diagram.changes(self._position, position)):
            sprites = set(map(self.artist.written, diagram.inks_of(var, position)))
            flipped ^= sprites ^ self._written.get(var, set())
            self._written[var] = sprites
        self._position = position
        return flipped
