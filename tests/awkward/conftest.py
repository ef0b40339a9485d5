import socket

import pytest


@pytest.fixture(scope="package")
def url():
    """Of a listener that answers nobody. The tests fail if anything has called it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/m.png"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
