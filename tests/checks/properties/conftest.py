import json

import pytest

import hanrei

# A client that the environment starts, and a server that answers it.
CLIENT_SERVER = """
@startuml
class Client {
  server : Server
  tries : Integer = 0
  heat : Real
}
class Server {
  client : Client
  tries : Integer = 7
}
object "c : Client" as c
object "s : Server" as s
c --> s
s --> c
NOTES
@enduml
@startuml Client
[*] --> Idle
Idle --> Waiting : start / send req to server; tries = (tries + 1) % 3
Waiting --> Idle : ack
@enduml
@startuml Server
[*] --> Ready
Ready --> Busy : req
Busy --> Ready : / send ack to client
@enduml
"""


class Bench:
    def __init__(self, folder):
        self.model, self.project = folder / "m.puml", folder / "m.hanrei.toml"
        self.design()

    def design(self, text=CLIENT_SERVER, notes=""):
        self.model.write_text(text.replace("NOTES", notes), encoding="utf-8")

    def check(self, text, settings="", checker="builtin"):
        entry = json.dumps(text, ensure_ascii=False)
        self.project.write_text(f"[properties]\np = {entry}\n{settings}\n", encoding="utf-8")
        self.result = hanrei.check(self.model, checker=checker, properties=["p"])
        return self.result.properties[0]

    def verdict(self, text, settings=""):
        return self.check(text, settings).verdict

    def run(self, text, settings=""):
        return self.check(text, settings).counterexamples[0].interaction

    def refusal(self, text, settings=""):
        with pytest.raises(hanrei.InputError) as caught:
            self.check(text, settings)
        return caught.value.problems[0]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
