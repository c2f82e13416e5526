import functools
import http.server
import threading

import pytest
from project import ROOT


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_details):
        pass


@pytest.fixture(scope="session")
def site():
    assert (ROOT / "build/site/index.html").exists(), "Run `make test-site`."
    return ROOT / "build/site"


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """Puts a folder on a static host, under a sub-path, and returns its address."""
    top = tmp_path_factory.mktemp("host")
    handler = functools.partial(QuietHandler, directory=top)

    def publish(folder):
        name = f"course{len(list(top.iterdir()))}"
        (top / name).symlink_to(folder)
        return f"http://127.0.0.1:{server.server_port}/{name}/"

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield publish
        server.shutdown()


@pytest.fixture(scope="session")
def hosted(site, host):
    return host(site)


@pytest.fixture(params=["hosted", "from disk"])
def base(request, site, hosted):
    return hosted if request.param == "hosted" else f"{site.as_uri()}/"


@pytest.fixture
def reader(chromium):
    """Opens a window that may ask for nothing outside `base`. Any error in it fails the test.

    The files that match `without` do not arrive.
    """
    faults, contexts, cut = [], [], set()

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error" and message.location["url"] not in cut:
            faults.append(f"{message.text} {message.location['url']}")

    def fail(route):
        cut.add(route.request.url)
        route.abort()

    def window(base, phone=False, without=None, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1280, "height": 720}
        contexts.append(context := chromium.new_context(viewport=size, has_touch=phone, **options))
        context.set_default_timeout(120_000)
        context.route(lambda address: not address.startswith((base, "blob:")), refuse)
        if without:
            context.route(without, fail)
        context.on("console", note)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield window
    for context in contexts:
        context.close()
    assert faults == []
