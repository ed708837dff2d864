"""`spellwright play`, as a process."""

import json
import subprocess
import sys

import pytest


def play(folder, lines, *options):
    command = [sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())", "play", *options]
    done = subprocess.run(command, input=lines, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_first_line_prints_a_full_breakdown(tmp_path):
    shown = play(tmp_path, "/cast fireball +2sp\n")
    assert "Dave casts Fireball" in shown and "Extra points    +2" in shown and "8/16 SP" in shown
    assert list(tmp_path.iterdir()) == []


def test_json_answers_each_line_with_one_line(tmp_path):
    lines = ["dice 14", "/cast fireball +2sp", "", "/nonsense", "/rest 8h", "as dm", "/campaign export"]
    answers = [json.loads(row)["messages"] for row in play(tmp_path, "\n".join(lines), "--json").splitlines()]
    assert [len(messages) for messages in answers] == [0, 1, 0, 1, 1, 0, 1]
    assert answers[1][0]["embeds"][0]["title"] == "Normal · Dave casts Fireball"
    assert (answers[1][0]["private"], answers[3][0]["private"]) == (False, True)
    assert answers[4][0]["buttons"] == ["Pass the time"]
    assert answers[6][0]["files"][0].endswith(".jsonl.gz")


def test_a_later_run_finds_the_same_campaign_without_its_old_posts(tmp_path):
    play(tmp_path, "/cast fireball\n", "--db", "game.db")
    shown = play(tmp_path, "/status\nas dm\n/undo\n", "--db", "game.db")
    assert "10/16" in shown and "Undone" in shown and "16/16" in shown


@pytest.mark.parametrize(
    ("line", "fix"),
    [("cast fireball", "Start a command with"), ("/cast", "spell"), ("press X", "no button"), ("dice x", "dice 14 3")],
)
async def test_a_line_that_the_table_cannot_use_names_the_fix(party, line, fix):
    answer = await party(line)
    assert answer.blocked and fix in answer
