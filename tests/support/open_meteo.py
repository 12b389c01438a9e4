"""A stand-in for Open-Meteo's forecast and place search, on loopback."""

import json
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

PLACES = [
    {"name": "杭州", "latitude": 30.06, "longitude": 102.19, "admin1": "四川"},
    {"name": "杭州", "latitude": 30.29, "longitude": 120.16, "admin1": "浙江", "population": 9236032},
    {"name": "北京", "latitude": 30.72, "longitude": 108.67, "admin1": "重庆市"},
    {"name": "北京市", "latitude": 39.9, "longitude": 116.4, "admin1": "北京市", "population": 18960744},
]
FIRST_DAY = date(2026, 10, 14)


class OpenMeteoServer(ThreadingHTTPServer):
    """Every day is clear but the second, which has rain from 14:00 to 17:00."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        # A status and a body to give instead; or "trickle", a reply that never ends.
        self.failure = None
        self.closing = Event()
        root = f"http://127.0.0.1:{self.server_port}/v1"
        self.settings = {"weather_url": f"{root}/forecast", "geocoding_url": f"{root}/search"}

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


def _search(query):
    name = query["name"]
    found = [p for p in PLACES if p["name"] == name or (len(name) > 2 and p["name"].startswith(name))]
    return {"results": found} if found and query.get("language") == "zh" else {"generationtime_ms": 0.4}


def _forecast(query):
    days = [FIRST_DAY + timedelta(offset) for offset in range(int(query.get("forecast_days", 7)))]
    daily = {
        "weather_code": [61 if day == days[1] else 0 for day in days[:-1]],
        "temperature_2m_max": [22.4] * (len(days) - 1),
        "temperature_2m_min": [15.1] * (len(days) - 1),
        "precipitation_probability_max": [80 if day == days[1] else 0 for day in days[:-1]],
    }
    hours = [(day, hour) for day in days for hour in range(24)]
    chances = [None if d == days[-1] else 80 if d == days[1] and h in (15, 16, 17) else 0 for d, h in hours]
    return {
        "timezone": query.get("timezone", "GMT"),
        "daily": {"time": list(map(str, days))}
        | {name: [*daily[name], None] for name in query["daily"].split(",")},
        "hourly": {"time": [f"{day}T{hour:02}:00" for day, hour in hours], query["hourly"]: chances},
    }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        self.server.requests.append(query)
        if self.server.failure == "trickle":
            return self._trickle()
        answer = {"/v1/search": _search, "/v1/forecast": _forecast}[url.path]
        status, body = self.server.failure or (200, json.dumps(answer(query)))
        self.send_response(status)
        self.end_headers()
        return self.wfile.write(body.encode())

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        while not self.server.closing.wait(0.02):
            self.wfile.write(b" ")

    def log_message(self, *_):
        pass
