from dataclasses import dataclass


@dataclass
class Domain:
    name: str
