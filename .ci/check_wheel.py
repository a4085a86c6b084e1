"""Checks that a wheel's licence metadata and NOTICE match its contents: check_wheel.py WHEEL."""

import sys
from email import message_from_bytes
from zipfile import ZipFile

# For each kind of data that a wheel may hold: words that NOTICE must have, and the licences.
DATA = {
    "sayable/text/model/": (["all-MiniLM-L6-v2", "SCOWL"], {"MIT", "LicenseRef-SCOWL"}),
    "tables/pronunciations.": (["Carnegie Mellon"], {"BSD-2-Clause"}),
    "sayable/oov/shipped/": (["sayable/oov/shipped"], set()),
}


def problems(wheel: ZipFile) -> list[str]:
    names = wheel.namelist()
    metadata, notice = (
        wheel.read(next(name for name in names if name.endswith(end)))
        for end in (".dist-info/METADATA", "licenses/NOTICE")
    )
    fields = message_from_bytes(metadata)
    held = [part for part in DATA if any(part in name for name in names)]
    found = [
        f"NOTICE does not name {words}."
        for part in held
        for words in DATA[part][0]
        if words.encode() not in notice
    ]
    licences = {"Apache-2.0"}.union(*(DATA[part][1] for part in held))
    if {*fields["License-Expression"].split(" AND ")} != licences:
        found.append(f"The licence should be {' AND '.join(sorted(licences))}.")
    if fields["Name"] == "sayable-speech":
        unwanted = ("sayable/competition", "sayable/oov/")
        found += [f"{name} is not needed." for name in names if name.startswith(unwanted)]
        found += ["NOTICE names files that are absent."] * (b"sayable/oov" in notice)
    return found


if __name__ == "__main__":
    with ZipFile(sys.argv[1]) as archive:
        sys.exit("\n".join(problems(archive)) or None)
