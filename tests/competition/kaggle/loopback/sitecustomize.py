"""Keeps a Python process's Kaggle client on the stand-in server, and off every other address.

Python runs this at start-up when its folder is on PYTHONPATH. No setting of the client takes an
address, so its private table of endpoints is changed; the guard holds even if that stops working.
"""

import os
import sys
import traceback

HOST = "127.0.0.1"
PORT_VARIABLE = "STAND_IN_KAGGLE_PORT"
ROWS_VARIABLE = "STAND_IN_KAGGLE_ROWS"  # The size of the stand-in's test file.


class LeftLoopback(BaseException):
    """Not an Exception, so that no retry or fallback can swallow it."""


def guard(event, arguments):
    """Stop each look-up and connection but the stand-in's, before it is made."""
    if not event.startswith("socket.") or PORT_VARIABLE not in os.environ:
        return
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        address = arguments[1]
    elif event == "socket.getaddrinfo":
        address = arguments[:2]
    elif event in ("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"):
        address = arguments
    else:
        return
    if isinstance(address, tuple) and address != (HOST, int(os.environ[PORT_VARIABLE])):
        raise LeftLoopback(address)


def redirect():
    """Point the client at the stand-in. The `kaggle` package must not be imported before this."""
    from kagglesdk import KaggleClient, kaggle_env

    url = f"http://{HOST}:{os.environ[PORT_VARIABLE]}"
    kaggle_env._env_to_endpoint.update(dict.fromkeys(kaggle_env._env_to_endpoint, url))
    client = KaggleClient(env=kaggle_env.KaggleEnv.PROD).http_client()
    if not client._get_request_url("service", "method").startswith(f"{url}/"):
        raise LeftLoopback("The client no longer reads its table of endpoints.")


if __name__ == "sitecustomize":
    try:
        sys.addaudithook(guard)
        redirect()
        if ROWS_VARIABLE in os.environ:
            from sayable.competition import constants

            constants.TEST_ROWS = int(os.environ[ROWS_VARIABLE])
    except BaseException:  # Python would carry on, towards the real Kaggle.
        traceback.print_exc()
        os._exit(70)
