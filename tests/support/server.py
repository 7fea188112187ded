"""A server on loopback with the layout of Wikimedia's dump site, and its faults on demand."""

import hashlib
import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class DumpServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/mirror/dumps"
        self.files = {}
        self.faults = defaultdict(list)  # for the end of a path, what its next requests meet
        self.requests = []  # (path, headers) of each GET
        self.probes = []  # the path of each HEAD
        self.answers_head = True
        self.delay = 0
        self.active = self.most_active = 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, language, date, wiki, *, status="done", split=False, hashes=True):
        """`split` gives two parts whose recombining is still under way."""
        folder, prefix = f"/mirror/dumps/{language}wiki", f"{language}wiki-{date}-"
        ranges = {"1.{}-p1p40": slice(40), "2.{}-p41p999": slice(40, None)} if split else {".{}": slice(None)}
        articles = {}
        for name, rows in reversed(ranges.items()):
            dump, index = wiki.multistream(rows)
            articles[f"{prefix}pages-articles-multistream{name.format('xml')}.bz2"] = dump
            articles[f"{prefix}pages-articles-multistream-index{name.format('txt')}.bz2"] = index
        properties = {f"{prefix}page_props.sql.gz": wiki.page_props()}

        def job(files, state):
            listed = {
                name: {"size": len(data), "url": f"/{language}wiki/{date}/{name}"} for name, data in files.items()
            }
            for name, data in files.items() if hashes else ():
                listed[name] |= {"md5": hashlib.md5(data).hexdigest(), "sha1": hashlib.sha1(data).hexdigest()}
            return {"status": state, "updated": "2026-11-02 10:00:00", "files": listed}

        jobs = {"pagepropstable": job(properties, "done"), "metahistory7zdump": {"status": "waiting", "updated": ""}}
        jobs["articlesmultistreamdumprecombine"] = job({}, "in-progress") if split else job(articles, status)
        if split:
            jobs["articlesmultistreamdump"] = job(articles, status)
        files = articles | properties
        sums = "".join(f"{hashlib.sha1(data).hexdigest()}  {name}\n" for name, data in files.items())
        files |= {
            f"{prefix}sha1sums.txt": sums.encode(),
            "dumpstatus.json": json.dumps({"jobs": jobs, "version": "0.8"}).encode(),
        }
        self.files |= {f"{folder}/{date}/{name}": data for name, data in files.items()}
        listing = self.files.get(f"{folder}/", b'<a href="../">../</a><a href="latest/">latest/</a>')
        self.files[f"{folder}/"] = listing + f'<a href="{date}/">{date}/</a>\n'.encode()

    def withhold(self, ending):
        """Take away files that their run's status lists, and return them."""
        return {path: self.files.pop(path) for path in list(self.files) if path.endswith(ending)}

    def requests_for(self, ending):
        return [headers for path, headers in self.requests if path.endswith(ending)]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.server.probes.append(self.path)
        self.send_response((200 if self.path in self.server.files else 404) if self.server.answers_head else 405)
        self.end_headers()

    def do_GET(self):
        server = self.server
        with server.lock:
            server.requests.append((self.path, self.headers))
            server.active += 1
            server.most_active = max(server.most_active, server.active)
        time.sleep(server.delay)
        with server.lock:
            server.active -= 1
        fault = next((queue.pop(0) for end, queue in server.faults.items() if queue and self.path.endswith(end)), None)
        body, status, headers = server.files.get(self.path), 200, {}
        if body is None or isinstance(fault, int):
            body, status, headers = b"", fault or 404, {"Retry-After": "0"}
        elif "Range" in self.headers and fault != "ignore range":
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            headers = {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}
            body, status = body[start:], 206
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        faulty = {"cut": body[: len(body) // 2], "silent": b"", "corrupt": body[::-1]}
        self.wfile.write(faulty.get(fault, body))
