"""How often a heteronym gets its right reading, in sentences labelled as "I have read/past it".

python tools/measure_heteronyms.py tests/text/heteronyms_held_out.txt
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pronounce.text.heteronyms import PLAUSIBLE, weighed
from pronounce.text.tokens import Token, tokenize


def read_labelled(path: Path) -> Iterator[tuple[list[Token], dict[int, str]]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            labels = enumerate(token.key.partition("/")[2] for token in tokenize(line))
            yield tokenize(re.sub(r"/[a-z]+", "", line)), {at: name for at, name in labels if name}


def main(path: str) -> None:
    count = first = accepted = alone = 0
    for tokens, names in read_labelled(Path(path)):
        for at, name in names.items():
            found = [sense.name for sense, chance in weighed(tokens, at) if chance >= PLAUSIBLE]
            count += 1
            first += found[0] == name
            accepted += name in found
            alone += found == [name]
            if found != [name]:
                print(f"{' '.join(token.text for token in tokens)}: {name}, not {found}")
    print(f"of {count}: right first {first}, accepted {accepted}, the only one accepted {alone}")


if __name__ == "__main__":
    main(*sys.argv[1:])
