"""The first program inside the sandbox: it opens the permitted ports, hands them out, and becomes the command.

The sandbox has a network of its own that leads nowhere. A socket keeps the network that it was made in, so the
harness can accept connections on these from outside, and they are the only ways out.
It runs as a script, with the standard library alone: doorman.py CHANNEL_FD ADDRESS:PORT,... COMMAND...
"""

import ctypes
import fcntl
import os
import signal
import socket
import struct
import sys

_SET_ADDRESS = 0x8916  # SIOCSIFADDR
_CAPABILITY_VERSION = 0x20080522


def listen(number: int, door: str) -> socket.socket:
    address, _, port = door.rpartition(":")
    if address == "::1":
        return socket.create_server((address, int(port)), family=socket.AF_INET6)
    if not address.startswith("127."):
        request = struct.pack("16sH2x4s16x", f"lo:{number}".encode(), socket.AF_INET, socket.inet_aton(address))
        with socket.socket() as any_socket:
            fcntl.ioctl(any_socket, _SET_ADDRESS, request)
    return socket.create_server((address, int(port)))


def main(channel_fd: str, doors: str, *command: str) -> None:
    listeners = [listen(number, door) for number, door in enumerate(doors.split(","))]
    if ctypes.CDLL(None).capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)) != 0:
        sys.exit("cannot give up the right to open ports")
    with socket.socket(fileno=int(channel_fd)) as channel:
        socket.send_fds(channel, [b"open"], [listener.fileno() for listener in listeners])
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")


if __name__ == "__main__":
    main(*sys.argv[1:])
