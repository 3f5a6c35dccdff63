"""Bytes on the wire: the first page with all that it loads, and the largest reply to a move."""

import re

from tests.lines import WINS
from tests.markup import HX
from tests.servers import Server
from tools.benchmarks.report import report

OTHER_LOOKS = re.compile(r"/img/(.+/|spanish|back-(?!red))")


def run(folder):
    with Server(f"sqlite:///{folder}/weight.db") as server, server.client() as client:
        page = client.get("/")
        total = page.num_bytes_downloaded
        links = r'(?:<link|<script|<img|<use)[^>]*?(?:href|src)="(/[^"#]+)'
        urls = list(dict.fromkeys(re.findall(links, page.text)))
        for url in urls:
            reply = client.get(url).raise_for_status()
            total += reply.num_bytes_downloaded
            if url.endswith(".css"):
                found = {reply.url.join(u).path for u in re.findall(r'url\("(.+?)"', reply.text)}
                # The page preloads the packs that it may show, and asks for no other pack or back.
                urls += {it for it in found if not OTHER_LOOKS.search(it)} - set(urls)
        report(f"first page, {len(urls) + 1} files", total / 1000, " kB", at_most=100)

        deal, line = WINS[0]
        path = f"/monte-carlo/{deal}/moves"
        replies = [client.post(path, data={"move": move}, headers=HX) for move in line]
        largest = max(reply.raise_for_status().num_bytes_downloaded for reply in replies)
        report("largest reply to a move", largest / 1000, " kB", at_most=3)
