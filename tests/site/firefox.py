"""Drives a stock Firefox through Marionette, its own remote protocol.

Playwright needs its own build of Firefox, and Selenium a driver that Debian does not package.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

DOWN, ENTER = "\ue015", "\ue007"
_PATIENCE = 60
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_PREFERENCES = {
    "marionette.port": 0,  # Any free one, which Firefox then writes into the profile.
    # It has no business on the network.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Fewer processes start sooner.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def eventually(read, is_right=bool):
    """Return what `read` gives as soon as that is right, or else the last that it gave."""
    deadline = time.monotonic() + _PATIENCE
    while not is_right(found := read()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._ask("NewSession", timeouts={"implicit": _PATIENCE * 1000})

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has closed the connection"
            length += byte
        return json.loads(self._stream.read(int(length)))

    def _ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, answer = self._receive()
        assert error is None, (command, parameters, error)
        return answer.get("value")

    def _find(self, selector):
        return self._ask("FindElement", using="css selector", value=selector)[_ELEMENT]

    def open(self, path, state=""):
        self._ask("Navigate", url="about:blank")
        self._ask("Navigate", url=f"{path.as_uri()}#{state}")

    def back(self):
        self._ask("Back")

    def click(self, selector):
        self._ask("ElementClick", id=self._find(selector))

    def type(self, selector, keys):
        self._ask("ElementSendKeys", id=self._find(selector), text=keys)

    def evaluate(self, expression, *arguments):
        return self._ask("ExecuteScript", script=f"return {expression}", args=arguments)

    def expect(self, selector, *texts):
        """Wait until what `selector` finds, and is not hidden, has just these texts."""
        script = """[...document.querySelectorAll(arguments[0])]
            .filter(each => each.checkVisibility()).map(each => each.value || each.textContent)"""
        found = eventually(lambda: self.evaluate(script, selector), list(texts).__eq__)
        assert found == list(texts), (selector, found)


@contextmanager
def started(program, profile):
    """Run Firefox, offline and without a window, on a profile in an empty folder."""
    lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    options = ["--headless", "--offline", "--no-remote", "--marionette", "--profile", profile]
    port, environment = profile / "MarionetteActivePort", {**os.environ, "HOME": str(profile)}
    with subprocess.Popen([program, *options], env=environment) as process:
        try:
            number = eventually(lambda: port.exists() and port.read_text())
            assert number, "Firefox did not start"
            with socket.create_connection(("127.0.0.1", int(number)), 2 * _PATIENCE) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
