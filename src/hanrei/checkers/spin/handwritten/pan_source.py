"""The verifier that SPIN wrote for a hand-written model: what it tells of the model, and two repairs."""

from __future__ import annotations

import re
from pathlib import Path

from hanrei.errors import InputError, Problem

_CLAIM = re.compile(rb"\b1,\s*/\* (\w+) \*/")  # in pan's list of the kinds of process
# With several claims, pan keeps the first state of each in a byte (`genheader` in SPIN's pangen1.c), and a
# large claim then starts in the wrong state.
_NARROW_STATES = re.compile(rb"\buchar(?= c_cur\[)")
# `Boundcheck` is an assertion, so under -A or -i pan would go on to write outside the array.
_INDEX_TEST = re.compile(rb'spin_assert\(\(x >= 0 && x < y\), "- invalid array index",[^;]*;')
_INDEX_STOP = b'if (x < 0 || x >= y) Uerror("assertion violated - invalid array index");'


class PanSource:
    def __init__(self, folder: Path) -> None:
        header, code = (folder / "pan.h").read_bytes(), (folder / "pan.c").read_bytes()
        kinds = code.partition(b"int Btypes[] = {")[2].partition(b"}")[0]
        code, repairs = _INDEX_TEST.subn(_INDEX_STOP, code)
        if not (kinds and repairs):
            raise InputError(Problem("this SPIN's verifier differs from that of 6.5, which hanrei needs"))
        self.claims = [name.decode() for name in _CLAIM.findall(kinds)]
        self.has_remote_variables = b"#define REM_VARS" in header
        (folder / "pan.h").write_bytes(_NARROW_STATES.sub(b"uint", header))
        (folder / "pan.c").write_bytes(code)
