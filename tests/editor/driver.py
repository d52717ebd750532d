"""Works the editor with the mouse and the keyboard, on a display of its own. Widgets are found by their labels."""

import json
import os
import subprocess
import time
from pathlib import Path

PATIENCE = float(os.environ.get("SPRAWL_TEST_PATIENCE", 60))


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.01)
    return result


class Desk:
    """A display, and a home whose settings last from one start of the editor to the next."""

    def __init__(self, program, folder, size=(1280, 720)):
        self.program, self.folder, self.size = program, Path(folder), size
        self.map, self.log_path = self.folder / "widgets.txt", self.folder / "editor.log"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", self.folder, "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.environment = os.environ | {
            "DISPLAY": ":" + self.server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11",
            "SPRAWL_WIDGET_MAP": str(self.map), "HOME": str(self.folder / "home"),
            "XDG_CONFIG_HOME": str(self.folder / "config"), "XDG_DATA_HOME": str(self.folder / "data"),
        }
        self.editor = None

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind:
            print(self.log(), "\nWidgets:", ", ".join(self.widgets()))
        for process in (self.editor, self.server):
            if process and process.poll() is None:
                process.kill() if process is self.editor else process.terminate()
                process.wait()

    def start(self, *arguments):
        self.map.unlink(missing_ok=True)
        with open(self.log_path, "w") as log:
            self.editor = subprocess.Popen([self.program, *map(str, arguments)], env=self.environment, stderr=log)
        wait_for("the first frame", self.widgets)
        self.move(self.size[0] // 2, self.size[1] - 10)

    def ended(self):
        """Waits for the editor to end, which it must do cleanly."""
        assert self.editor.wait(PATIENCE) == 0, self.log()
        assert "[GL]" not in self.log(), self.log()

    def stop(self):
        self.editor.terminate()
        self.ended()

    def log(self):
        return self.log_path.read_text(errors="replace")

    def labelled_boxes(self):
        assert self.editor.poll() is None or self.editor.returncode == 0, self.log()
        lines = self.map.read_text(errors="replace").splitlines() if self.map.exists() else []
        return [(parts[4], tuple(map(int, parts[:4]))) for line in lines if len(parts := line.split(" ", 4)) == 5]

    def widgets(self):
        """Each label's box in the last frame; of two with one label, the later."""
        return dict(self.labelled_boxes())

    def see(self, part):
        """Waits for a label that holds this text, and returns it."""
        return wait_for(repr(part), lambda: next((label for label in self.widgets() if part in label), None))

    def box(self, label):
        return wait_for(repr(label), lambda: self.widgets().get(label))

    def point(self, target, across=0.5, down=0.5):
        if isinstance(target, tuple):
            return target
        left, top, right, bottom = self.box(target)
        return round(left + across * (right - left)), round(top + down * (bottom - top))

    def xdotool(self, *words):
        """Sends input, and waits until a frame has shown it."""
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)
        token = self.map.with_name(self.map.name + ".wait")
        token.touch()
        wait_for(f"a frame after {words}", lambda: not token.exists() or self.editor.poll() is not None)

    def move(self, x, y):
        self.xdotool("mousemove", x, y)

    def click(self, target, across=0.5, down=0.5, button=1, times=1):
        self.xdotool("mousemove", *self.point(target, across, down), "click", "--repeat", times, "--delay", 40, button)

    def drag(self, source, target, button=1):
        (x, y), (to_x, to_y) = self.point(source), self.point(target)
        self.xdotool("mousemove", x, y, "mousedown", button)
        for step in range(1, 5):
            self.move(x + (to_x - x) * step // 4, y + (to_y - y) * step // 4)
        self.xdotool("mouseup", button)

    def key(self, *chords):
        self.xdotool("key", "--delay", 5, *chords)

    def type(self, text):
        """It may end in a newline, which is the Enter key."""
        self.xdotool("type", "--delay", 5, "--", text.rstrip("\n"))
        if text.endswith("\n"):
            self.key("Return")

    def enter(self, target, text):
        self.click(target)
        self.key("ctrl+a")
        self.type(text + "\n")

    def menu(self, name, item):
        self.click(name)
        self.click(item)

    def create_at(self, item, across, down):
        """From the menu of a right click in the viewport. The inspector may have the same label."""
        self.click("Scene picture", across, down, button=3)
        edge = self.box("Empty Entity")[0]
        top = next(box[1] for label, box in self.labelled_boxes() if label == item and box[0] == edge)
        self.click((edge + 20, top + 8))

    def pixels(self, label):
        """The screen's bytes inside a widget. The rows of an X window dump are its last bytes."""
        left, top, right, bottom = self.box(label)
        width, height = self.size
        screen = (self.folder / "Xvfb_screen0").read_bytes()[-4 * width * height:]
        return b"".join(screen[4 * (y * width + left):4 * (y * width + right)] for y in range(top, bottom))

    def picture(self, name):
        """With SPRAWL_TEST_PICTURES set to a folder, keeps the screen there, as an X window dump."""
        if folder := os.environ.get("SPRAWL_TEST_PICTURES"):
            time.sleep(0.4)
            (Path(folder) / f"{name}.xwd").write_bytes((self.folder / "Xvfb_screen0").read_bytes())


def make_project(desk, entities, files=()):
    """An empty project whose scene has these entities. Returns its folder."""
    root = desk.folder / "game"
    subprocess.run([desk.program, "new", root, "--template", "empty"], check=True, stdout=subprocess.DEVNULL)
    (root / "scenes/main.json").write_text(json.dumps({"entities": entities}))
    for name, text in dict(files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def saved_scene(desk, path):
    """Saves with the keyboard, and reads the file."""
    before = Path(path).stat().st_mtime_ns
    desk.key("ctrl+s")
    wait_for("the save", lambda: Path(path).stat().st_mtime_ns != before)
    return json.loads(Path(path).read_text())


def by_tag(scene):
    return {entity.get("tag"): entity for entity in scene["entities"]}
