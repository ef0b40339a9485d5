"""Changes one value of a JSON document."""

import json

from fuzz.mutation import ODD

VALUES = [
    None,
    True,
    0,
    1,
    -1,
    2,
    10**30,
    1.5,
    float("inf"),
    float("nan"),
    "\ud800",
    [],
    {},
    [[]],
    [None],
    *ODD,
]


def mutate(data, random):
    try:
        root = [json.loads(data)]
    except ValueError:
        return data[: random.randrange(len(data) + 1)]
    places = [(root, 0)]
    for holder, key in places:
        if isinstance(value := holder[key], dict | list):
            places += [(value, each) for each in (value if isinstance(value, dict) else range(len(value)))]
    (holder, key), (other, other_key) = random.choices(places, k=2)
    if holder is not root and random.random() < 0.25:
        del holder[key]
    else:
        holder[key] = random.choice([random.choice(VALUES), json.loads(json.dumps(other[other_key]))])
    return json.dumps(root[0]).encode()
