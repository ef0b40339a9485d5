import subprocess
import sys

FIRST_USE = """\
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from hanrei.metamodels import interaction

sys.setswitchinterval(1e-5)
start = threading.Barrier(4)
def first_use(_):
    start.wait()
    return interaction.Send
print(len(set(ThreadPoolExecutor(4).map(first_use, range(4)))))
"""


def test_threads_that_first_use_the_interaction_classes_get_the_same_ones():
    run = subprocess.run([sys.executable, "-c", FIRST_USE], capture_output=True, text=True, check=True)
    assert run.stdout == "1\n"
