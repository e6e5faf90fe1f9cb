"""`qworkshop` and `qworkshop build`."""

import threading
import webbrowser
from argparse import Namespace

from qworkshop.site.build import build_site
from qworkshop.site.server import make_server
from qworkshop.site.tools import cache_dir


def build(args: Namespace) -> None:
    build_site(args.out)
    print(f"Built the site in {args.out}")


def serve(args: Namespace) -> None:
    site = cache_dir() / "site"
    with make_server(site, args.port) as server:
        build_site(site)
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Q Workshop is at {address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print("\nStopped.")
