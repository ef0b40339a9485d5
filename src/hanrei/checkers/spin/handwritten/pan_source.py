"""The verifier that SPIN wrote for a hand-written model: what it tells of the model, and its repairs."""

import re
from pathlib import Path

from hanrei.errors import InputError, Problem

_CLAIM = re.compile(rb"\b1,\s*/\* (\w+) \*/")  # in pan's list of the kinds of process
# With several claims, pan keeps the first state of each in a byte (`genheader` in SPIN's pangen1.c), and a
# large claim then starts in the wrong state.
_NARROW_STATES = re.compile(rb"\buchar(?= c_cur\[)")
# pan counts the claim in `_nr_pr`, so a claim would change what the model does. BASE is 1 under a claim.
_PROCESS_COUNT = b"((int)now._nr_pr)", b"((int)now._nr_pr - BASE)"
# Each piece of pan.c, and what takes its place.
_REPAIRS = {
    # `Boundcheck` is an assertion, so under -A or -i pan would go on to write outside the array.
    rb'spin_assert\(\(x >= 0 && x < y\), "- invalid array index",[^;]*;': (
        b'if (x < 0 || x >= y) Uerror("assertion violated - invalid array index");'
    ),
    # Where no process can move, -f lets the system idle only while a round of fairness is being counted.
    # Otherwise the claim stutters alone, no round starts, and its accepting states are missed.
    rb"&& now\._cnt\[now\._a_t&1\] > 0\)\s*/\* needed more procs \*/([^}]*?now\._cnt\[now\._a_t&1\]) = 1;": (
        rb")\1 = trpt->bup.oval > 0;"
    ),
    # Under -f, the nested search enters a state on its own stack again, for ever, if no round is under way.
    rb"\(!fairness \|\| now\._cnt\[1\] <= 1\)": b"(!fairness || now._cnt[1] == 1)",
    # With -DRESUME, `pan -r` searches on from the end of the trail, unless that is half a rendezvous.
    rb"(moveon:\s*z->_p = t->st;\s*\})": (
        rb"\1\n#ifdef RESUME\nif (boq == -1) { depth = trpt->tau = 0; return; }\n#endif\n"
    ),
}


def repair_pan(folder: Path) -> list[str]:
    """Returns the names of the claims."""
    header, code = (folder / "pan.h").read_bytes(), (folder / "pan.c").read_bytes()
    kinds = code.partition(b"int Btypes[] = {")[2].partition(b"}")[0]
    for piece, repaired in _REPAIRS.items():
        code, count = re.subn(piece, repaired, code)
        if not (kinds and count):
            raise InputError(Problem("this SPIN's verifier differs from that of 6.5, which hanrei needs"))
    (folder / "pan.h").write_bytes(_NARROW_STATES.sub(b"uint", header))
    (folder / "pan.c").write_bytes(code)
    for path in folder.glob("pan.[bcmt]"):
        path.write_bytes(path.read_bytes().replace(*_PROCESS_COUNT))
    return [name.decode() for name in _CLAIM.findall(kinds)]
