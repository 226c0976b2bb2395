"""Tries the explorer through a real sshd on loopback, bare and inside tmux: python tools/ssh.py [PROGRAM]

It needs OpenSSH's server and client, and tmux. Its keys, its configuration and the kept work are in a temporary folder.
"""

import contextlib
import getpass
import os
import re
import select
import shlex
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from terminal import KEYS, Session

ROOT = Path(__file__).resolve().parent.parent
SIZE = (120, 40)
SLOW = 20_000
REPEAT = 1 / 30


def listener() -> socket.socket:
    return socket.create_server(("127.0.0.1", 0))


@contextlib.contextmanager
def server(folder: Path) -> Iterator[int]:
    """Runs an sshd that takes one key, and gives its port."""
    for name in ("host", "client"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    with listener() as free:
        port: int = free.getsockname()[1]
    settings = f"""ListenAddress 127.0.0.1:{port}
        HostKey {folder}/host
        AuthorizedKeysFile {folder}/client.pub
        PidFile none
        StrictModes no
        UsePAM no
        PasswordAuthentication no
    """
    (folder / "config").write_text(settings)
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin") or "sshd"
    with subprocess.Popen([program, "-D", "-E", folder / "log", "-f", folder / "config"]) as process:
        time.sleep(0.5)
        assert process.poll() is None, (folder / "log").read_text()
        try:
            yield port
        finally:
            process.terminate()


def throttled(port: int) -> int:
    """A port that passes one connection on, and its answers at the slow rate."""
    entrance = listener()

    def carry(source: socket.socket, sink: socket.socket, rate: float) -> None:
        with contextlib.suppress(OSError), sink:
            while piece := source.recv(500):
                time.sleep(len(piece) / rate)
                sink.sendall(piece)

    def connect() -> None:
        with entrance:
            near, far = entrance.accept()[0], socket.create_connection(("127.0.0.1", port))
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        threading.Thread(target=carry, args=(near, far, float("inf")), daemon=True).start()
        carry(far, near, SLOW)

    own: int = entrance.getsockname()[1]
    threading.Thread(target=connect, daemon=True).start()
    return own


class Remote(Session):
    """The explorer at the far end."""

    def __init__(self, program: Path, folder: Path, port: int, in_tmux: bool, flags: str = "") -> None:
        self.folder = folder
        line = f"echo $$ > {folder}/pid; exec {shlex.quote(str(program))} 'normal(0, 1)' 'gamma(3, 1)' {flags}"
        line = f"tmux -u -S {folder}/tmux -f /dev/null new-session {shlex.quote(line)}" if in_tmux else line
        options = ["-F", "none", "-i", f"{folder}/client", "-o", f"UserKnownHostsFile={folder}/known", "-p", str(port)]
        options += ["-o", "StrictHostKeyChecking=accept-new", "-o", "IdentitiesOnly=yes", "-o", "LogLevel=error"]
        remote = f"export XDG_STATE_HOME={folder}/state; {line}"
        super().__init__(["ssh", "-tt", *options, f"{getpass.getuser()}@127.0.0.1", remote], SIZE, folder)
        self.wait(lambda: self.mean() == 0)
        self.settle()

    def mean(self) -> float | None:
        """P's mean, as the Edit pane shows it."""
        row = self.screen.buffer[3]
        found = re.search(r"mean .* ([\d.]+) ", "".join(row[column].data for column in range(30)))
        return float(found[1]) if found else None

    def read(self, seconds: float) -> float:
        """Takes in what comes within some time, and gives the moment that it came."""
        is_ready = select.select([self.master], [], [], max(seconds, 0))[0]
        came = time.perf_counter()
        if is_ready:
            self.stream.feed(os.read(self.master, 1 << 16))
        return came

    def wait(self, holds: Callable[[], bool]) -> float:
        came = start = time.perf_counter()
        while not holds():
            assert came - start < 60, "\n".join(self.screen.display)
            came = self.read(0.1)
        return came

    def press(self, count: int, gap: float) -> float:
        """Presses → so many times, and gives the time from the last press until its mean is shown, in ms."""
        target, start = round((self.mean() or 0) + count / 10, 1), time.perf_counter()
        for index in range(count):
            while time.perf_counter() < start + index * gap:
                self.read(start + index * gap - time.perf_counter())
            os.write(self.master, KEYS["right"].encode())
        last = start + (count - 1) * gap
        lag = 1000 * (self.wait(lambda: self.mean() == target) - last)
        self.settle()
        return lag

    def has_ended(self) -> bool:
        with contextlib.suppress(OSError):
            return ") Z " in Path(f"/proc/{int((self.folder / 'pid').read_text())}/stat").read_text()
        return True

    def quit(self) -> None:
        os.write(self.master, b"q")
        self.process.wait(60)
        os.close(self.master)


def try_link(name: str, start: Callable[[], Remote]) -> None:
    remote = start()
    lone = sorted(remote.press(1, 0) for _ in range(20))
    held = remote.press(150, REPEAT)
    remote.quit()
    print(f"| {name} | {statistics.median(lone):.0f} ms | {lone[-2]:.0f} ms | {held:.0f} ms |", flush=True)


def try_killing(start: Callable[[], Remote], in_tmux: bool) -> str:
    remote = start()
    remote.press(37, 0.01)
    killed = time.perf_counter()
    remote.process.kill()
    if in_tmux:
        time.sleep(1)
        assert not remote.has_ended(), "tmux is meant to keep it running"
        killed = time.perf_counter()
        subprocess.run(["tmux", "-S", remote.folder / "tmux", "kill-server"], check=True)
    while not remote.has_ended():
        assert time.perf_counter() - killed < 10
        time.sleep(0.001)
    lived = time.perf_counter() - killed
    again = start()
    assert any("Ctrl-O" in line for line in again.screen.display)
    os.write(again.master, b"\x0f")
    again.wait(lambda: again.mean() == 3.7)
    again.quit()
    cause = "tmux was killed, having outlived the client" if in_tmux else "the client was killed"
    return f"It ended {1000 * lived:.0f} ms after {cause}, and the next start brought back the last key."


def main() -> None:
    program = Path(sys.argv[1] if sys.argv[1:] else ROOT / "target/release/entroscope").resolve()
    with tempfile.TemporaryDirectory() as name, server(Path(name)) as port:

        def starter(is_slow: bool, in_tmux: bool, flags: str = "") -> Callable[[], Remote]:
            return lambda: Remote(program, Path(name), throttled(port) if is_slow else port, in_tmux, flags)

        print("| Link | A key, median | 95th percentile | After → held for 5 s |\n| --- | ---: | ---: | ---: |")
        for in_tmux, inside in ((False, ""), (True, ", in tmux")):
            try_link(f"loopback{inside}", starter(False, in_tmux))
            try_link(f"20 kB/s{inside}", starter(True, in_tmux))
            try_link(f"20 kB/s{inside}, with `--pace 0`", starter(True, in_tmux, "--pace 0"))
        for in_tmux in (False, True):
            print(try_killing(starter(False, in_tmux), in_tmux))


if __name__ == "__main__":
    main()
