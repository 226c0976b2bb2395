"""Drives the real program in a pseudo-terminal, and draws its screen as a picture."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "tab": "\t",
    "esc": "\x1b",
    "space": " ",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
}
CELL = (10, 20)
PALETTES = {"dark": ("#e4e4e4", "#14161b"), "light": ("#1c1c1c", "#fbfaf7")}
QUADRANTS = dict(zip("▘▝▖▌▞▛▗▚▐▜▙▟", (1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14), strict=True))
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


class Session:
    """One run of the program."""

    def __init__(self, command: list[str], size: tuple[int, int], folder: Path) -> None:
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = {"TERM": "xterm-256color", "PATH": os.environ["PATH"]}
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, cwd=folder, env=environment, start_new_session=True
        )
        os.close(slave)
        self.settle(5.0)

    def settle(self, first: float = 0.3) -> None:
        """Reads until the program has been quiet for a moment."""
        wait = first
        while select.select([self.master], [], [], wait)[0]:
            self.stream.feed(os.read(self.master, 1 << 16))
            wait = 0.15

    def send(self, step: str) -> None:
        """Types a line if the step starts with a colon, and otherwise presses its keys."""
        keys = step + "\r" if step.startswith(":") else "".join(KEYS.get(key, key) for key in step.split())
        os.write(self.master, keys.encode())
        self.settle()

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.master)

    def picture(self, palette: str) -> Image.Image:
        """The screen. Braille and blocks are drawn as terminals draw them, to fill their cells."""
        ink, paper = PALETTES[palette]
        fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 17) for weight in ("", "-Bold")]
        width, height = CELL
        image = Image.new("RGB", ((self.screen.columns + 2) * width, (self.screen.lines + 1) * height), paper)
        pen = ImageDraw.Draw(image, "RGBA")
        for row in range(self.screen.lines):
            for column, cell in self.screen.buffer[row].items():
                x, y = (column + 1) * width, row * height + height // 2
                colour = ink if cell.fg == "default" else f"#{cell.fg}"
                if cell.bg != "default":
                    pen.rectangle((x, y, x + width - 1, y + height - 1), f"#{cell.bg}")
                if cell.reverse:
                    pen.rectangle((x, y, x + width - 1, y + height - 1), colour)
                    colour = paper if cell.bg == "default" else f"#{cell.bg}"
                draw_cell(pen, cell.data, (x, y), colour, fonts[cell.bold])
                if cell.strikethrough:
                    pen.line((x, y + height // 2, x + width, y + height // 2), colour)
        return image


def draw_cell(
    pen: ImageDraw.ImageDraw, symbol: str, corner: tuple[int, int], colour: str, font: ImageFont.FreeTypeFont
) -> None:
    (x, y), (width, height) = corner, CELL
    right, bottom = x + width - 1, y + height - 1
    if "\u2800" <= symbol <= "\u28ff":
        for bit, (across, down) in enumerate(BRAILLE):
            if ord(symbol) >> bit & 1:
                pen.rounded_rectangle((x + 5 * across, y + 5 * down, x + 5 * across + 3, y + 5 * down + 3), 1, colour)
    elif "▁" <= symbol <= "█":
        pen.rectangle((x, bottom + 1 - round(height * (ord(symbol) - 0x2580) / 8), right, bottom), colour)
    elif symbol in QUADRANTS:
        for bit in range(4):
            if QUADRANTS[symbol] >> bit & 1:
                left, top = x + bit % 2 * width // 2, y + bit // 2 * height // 2
                pen.rectangle((left, top, left + width // 2 - 1, top + height // 2 - 1), colour)
    elif symbol in ("▀", "▔"):
        pen.rectangle((x, y, right, y + (height // 2 if symbol == "▀" else 2)), colour)
    elif symbol in ("░", "▒", "▓"):
        pen.rectangle((x, y, right, bottom), colour + {"░": "48", "▒": "80", "▓": "c0"}[symbol])
    else:
        pen.text((x, y), symbol, colour, font)
