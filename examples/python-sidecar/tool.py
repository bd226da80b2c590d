"""A tool behind nginx and the sidecar. It has no token code: it reads who is calling from headers."""

import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Search(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = {
            "principal": unquote(self.headers["X-Procura-Principal"]),
            "chain": self.headers["X-Procura-Chain"].split(),
            "scopes": self.headers.get("X-Procura-Scopes", "").split(),
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


# Loopback only: whoever can reach this port without passing nginx can claim to be anyone.
server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 8000))), Search)
print("listening", flush=True)
server.serve_forever()
