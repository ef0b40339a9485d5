"""XMI and its archives, read and, where small, lowered.

For more seeds, copy real exports into OUT/xmi/corpus, or the files that the reader's tests leave in
pytest's --basetemp.
"""

import pkgutil
import zipfile
from importlib import import_module

from fuzz import pipeline, samples, xml_mutation
from support.xmi_files import zipped

from hanrei.readers import read_model, xmi

MAX_BYTES, MAX_LOWERED_BYTES = 200_000, 16_000
COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)

for module in pkgutil.walk_packages(xmi.__path__, f"{xmi.__name__}."):
    import_module(module.name)


def seeds():
    models = [path.read_bytes() for path in sorted(samples.ROOT.glob("examples/*.uml"))]
    return models + [zipped({"m.xmi": min(models, key=len)}, each) for each in COMPRESSIONS]


def mutate(data, random):
    if random.random() < 0.95 and (changed := xml_mutation.mutate(data, random)):
        return changed
    # An archive's directory is at its end.
    at = max(0, len(data) - 1 - random.randrange(random.choice((120, len(data) + 1))))
    return data[:at] + random.randbytes(1) + data[at + random.choice((0, 1, 1, 1, 2)) :]


def run(data, folder):
    path = folder / "model.uml"
    path.write_bytes(data)
    read_model(path, problems=[])
    if len(data) <= MAX_LOWERED_BYTES:
        pipeline.prepare(path)
