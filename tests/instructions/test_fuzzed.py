"""The checks of the C fuzzer, on seeded inputs."""

import random
import subprocess
from pathlib import Path

from tests.fuzz.fuzz_instructions import compile_fuzzer, seeds
from tests.instructions.mutations import mutated_bytes, mutated_text
from tests.support.instructions import built


def test_the_c_keeps_within_its_buffers(tmp_path):
    toy, rng = built(Path(__file__).with_name("toy.yaml")), random.Random(1)
    found = list(seeds(toy.isa, rng, 5000))
    texts, inputs = [it.text() for _, it in found], []
    for (start, it), text in zip(found, texts, strict=True):
        inputs += [start + mutated_bytes(rng, it.data) for _ in range(3)]
        inputs += [start + mutated_text(rng, text, texts).encode() for _ in range(3)]
    # Lines about as long as the parser's buffer, whose last word grows when it is tidied.
    ends = ["0xffffffffffffffff", ".5", "5."]
    inputs += [f"\0\0\0{',' * size}{end}".encode() for size in range(975, 1005) for end in ends]
    compile_fuzzer(toy, tmp_path / "fuzzer", "-DWITHOUT_LIBFUZZER")
    framed = b"".join(len(each).to_bytes(2) + each for each in inputs)
    done = subprocess.run([tmp_path / "fuzzer"], input=framed, capture_output=True, check=False)
    assert (done.stderr.decode(), int(done.stdout or 0)) == ("", len(inputs))
    assert len(inputs) > 5000
