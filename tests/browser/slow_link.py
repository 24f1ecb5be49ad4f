"""A relay on loopback that delays everything in both directions, the event stream too."""

import queue
import socket
import time
from contextlib import suppress
from threading import Thread


class SlowLink:
    def __init__(self, served, round_trip_ms):
        self._port, self._delay = served.port, round_trip_ms / 2000
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.url = served.url.replace(f":{served.port}/", f":{self._listener.getsockname()[1]}/")
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        for one in self._sockets:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, box = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [phone, box]
                for source, sink in ((phone, box), (box, phone)):
                    under_way = queue.SimpleQueue()
                    Thread(target=self._take, args=(source, under_way), daemon=True).start()
                    Thread(target=self._deliver, args=(under_way, sink), daemon=True).start()

    def _take(self, source, under_way):
        with suppress(OSError):
            while data := source.recv(65536):
                under_way.put((time.monotonic() + self._delay, data))
        under_way.put(None)

    def _deliver(self, under_way, sink):
        with suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
