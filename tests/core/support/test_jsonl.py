from dataclasses import dataclass

import pytest

from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.jsonl import Format, Reader, json_line

NOTES = Format("notes", 2, "a file of notes")
LINE = json_line({"text": 'é "😀"\n', "values": [-1.5e-07, True, False, None, {"a": []}]})


@dataclass
class Note:
    text: str
    values: list


def read(tmp_path, text):
    (tmp_path / "notes").write_text(text)
    return Reader(tmp_path / "notes", NOTES)


def test_the_header_keeps_its_fields_and_earlier_versions_open(tmp_path):
    reader = read(tmp_path, NOTES._replace(version=1).header(author="Ann") + LINE)
    assert reader.header == {"format": "notes", "version": 1, "author": "Ann"}
    assert [note.text for note in reader.lines(Note)] == ['é "😀"\n']


def test_a_last_line_cut_anywhere_is_left_out(tmp_path):
    for kept in range(1, len(LINE) - 1):
        with pytest.warns(InputWarning, match="line 3 was cut short"):
            assert len(list(read(tmp_path, NOTES.header() + LINE + LINE[:kept]).lines(Note))) == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (LINE[:20] + "\n" + LINE, "line 2: this is not a line of JSON"),
        (LINE + LINE.replace(":", "", 1), "line 3: this is not a line of JSON"),
        ('\n{"text": 1, "values": []}', "line 3: .*text"),
    ],
)
def test_damage_is_named_by_its_line(tmp_path, lines, cause):
    with pytest.raises(InputError, match=f"notes, {cause}"):
        list(read(tmp_path, NOTES.header() + lines).lines(Note))
