"""`simulate` and `odds`, as a user runs them."""

import contextlib
import json
import os
import re
import signal
import subprocess
from functools import partial

import pytest

import companion
from companion.lab.totals import SECONDS, interval
from companion.rules.pieces import CELLS
from tests.support.device import COMMAND, ROOT, akakabuto, json_lines
from tests.support.games import kinds, only
from tests.support.tools import not_on_windows


def simulate(*flags):
    result = akakabuto("simulate", "--seed", 1, *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_any_number_of_jobs_gives_the_same_bytes(tmp_path):
    outputs = {
        (
            simulate(
                "--games", 80, "--players", 2, "--json", "--jobs", jobs, "--record", tmp_path / "r"
            ),
            (tmp_path / "r").read_bytes(),
        )
        for jobs in (1, 3)
    }
    assert len(outputs) == 1


def test_the_summary_agrees_with_the_record_and_does_not_depend_on_it(tmp_path):
    flags = "--games", 9, "--bots", "random,greedy,expert", "--seconds", "spin=60", "--json"
    summary = json.loads(simulate(*flags, "--record", tmp_path / "r"))
    assert summary == json.loads(simulate(*flags))
    events = json_lines((tmp_path / "r").read_text())
    winners = [end["winner"] for end in only(events, "end")]
    assert summary["games"] == 9
    assert summary["wins"] == [winners.count(seat) for seat in range(3)]
    games = " ".join(kinds(events)).split("start")[1:]
    seconds = sorted(
        sum((SECONDS | {"spin": 60}).get(k, 0) for k in game.split()) for game in games
    )
    assert summary["minutes"]["median"] == round(seconds[4] / 60, 1)
    assert "No rule was broken" in akakabuto("replay", "--quiet", tmp_path / "r").stdout


def test_games_at_the_step_limit_count_as_unfinished():
    summary = json.loads(simulate("--games", 3, "--step-limit", 100, "--json"))
    assert summary["unfinished"] == 3
    assert summary["steps"] == 300
    assert summary["wins"] == [0] * 4


def test_a_comparison_tells_a_real_change_from_none_and_reports_it_safely(tmp_path):
    def verdicts(text, *flags):
        (tmp_path / "b.toml").write_text(f"base = 'ginga'\n{text}")
        result = simulate(
            "--games", 100, "--players", 2, "--compare", tmp_path / "b.toml", "--json", *flags
        )
        (comparison,) = json.loads(result)["comparisons"]
        assert not json.loads(result).keys() & {"compared", "differences"}
        return {row["measure"] for row in comparison["differences"] if row["more_than_noise"]}

    assert verdicts('name = "Same"') == set()
    changed = verdicts('name = "<script>$x^$"\nakakabuto.hits = 5', "--report", tmp_path / "r.html")
    assert "drops" in changed
    assert "the first player wins, %" not in changed
    page = (tmp_path / "r.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert "A: Ginga has more" in page
    assert re.findall(r'(?:src|href)="(\w+)', page) == ["data"] * 10


def test_the_pace_figures_agree_with_the_record(tmp_path):
    flags = "--games", 9, "--edition", "gajo", "--json", "--record", tmp_path / "r"
    summary, games = json.loads(simulate(*flags)), []
    for event in json_lines((tmp_path / "r").read_text()):
        if event["event"] == "start":
            games.append([])
        elif event["event"] == "turn":
            games[-1].append((event["player"], []))
        elif games[-1]:
            games[-1][-1][1].append(event)

    def gains(events):
        return [e for e in events if e.get("change") in ("won", "taken") or e["event"] == "drop"]

    turns = [events for game in games for _, events in game]
    quiet = [
        events
        for events in turns
        if not (gains(events) or {"nagareboshi", "challenge"} & {*kinds(events)})
        and all(event["level"] for event in only(events, "riki"))  # healing him is something
    ]
    assert summary["quiet_turns"] == pytest.approx(len(quiet) / len(turns), abs=0.001)
    fighters = [[seat for seat, events in game if only(events, "drop")] for game in games]
    assert summary["players_who_drop"] == pytest.approx(
        sum(map(len, map(set, fighters))) / 36, abs=0.001
    )
    winners = [only(game[-1][1], "end")[0]["winner"] for game in games]
    assert summary["first_fighter_wins"] == sum(
        f[0] == w for f, w in zip(fighters, winners, strict=True)
    )

    def drought(game, seat):
        marks = ("+" if gains(e) else "." for s, e in game if s == seat)
        return max(map(len, "".join(marks).split("+")))

    longest = sorted(max(drought(game, seat) for seat in range(4)) for game in games)
    assert summary["longest_drought"]["median"] == longest[4]


def test_each_compared_edition_is_named_with_the_keys_that_differ(tmp_path):
    for name, text in (("calm", "riki.danger = 20"), ("easy", "akakabuto.hits = 2")):
        (tmp_path / f"{name}.toml").write_text(f"base = 'ginga'\n{text}")
    said = simulate(
        "--games", 5, "--compare", tmp_path / "calm.toml", "--compare", tmp_path / "easy.toml"
    )
    assert re.search(r"B: \S+calm.toml differs from A in riki.danger 18 → 20\n", said)
    assert re.search(r"C: \S+easy.toml differs from A in akakabuto.hits 1 → 2\n", said)


def test_a_house_rule_is_told_apart_from_the_edition_that_it_is_compared_with():
    said = simulate("--games", 2, "--edition", "ginga", "--set", "hits=2", "--compare", "ginga")
    assert re.search(r"A: ginga with hits=2 +B: ginga\n", said)


@pytest.mark.parametrize(
    ("rule", "longer"), [("accuracy=0", "A: Ginga with accuracy=0"), ("hits=5", "B: ginga")]
)
def test_a_comparison_says_in_words_which_edition_has_more(rule, longer):
    said = simulate("--games", 300, "--players", 2, "--set", rule, "--compare", "ginga")
    assert re.search(rf"(?m)^minutes \(estimate\) +[\d. ]+ ± [\d.]+ +{longer} has more$", said)


@pytest.mark.parametrize(("bots", "seats"), [("greedy", 0), ("greedy,greedy,random", 3)])
def test_seats_are_told_apart_only_if_their_bots_differ(bots, seats):
    said = simulate("--games", 10, "--players", 3, "--bots", bots)
    assert len(re.findall(r"(?m)^seat \d", said)) == seats
    (shares,) = re.findall(r"wins by turn order, % +(\S+)", said)
    assert sum(map(float, shares.split("/"))) == 100


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("simulate --vary hits=1,2 --vary danger=9,18", "--vary is given 2 times"),
        ("simulate --vary hits=1,2 --set akakabuto.hits=3", "name the same key"),
        ("simulate --set hits=2 --set Akakabuto.Hits=3", "gives akakabuto.hits twice"),
        ("simulate --edition ohu --edition gajo", "simulate has --compare"),
        ("simulate --bots greedy --bots expert", "--bots is given 2 times"),
        ("simulate --seconds spin=1 --seconds drop=2", "--seconds is given 2 times"),
        ("odds --turned head --turned belly", "--turned is given 2 times"),
        ("odds --allies 1 --allies 2", "--allies is given 2 times"),
    ],
)
def test_a_flag_that_another_would_drop_is_refused(command, refusal):
    result = akakabuto(*command.split())
    assert (result.returncode, result.stdout) == (1, "")
    assert refusal in result.stderr


def test_a_report_shows_the_bear_winning_where_he_can(tmp_path):
    attacks = f"attacks={json.dumps([CELLS])}"
    simulate("--games", 5, "--players", 2, "--set", attacks, "--report", tmp_path / "r.html")
    assert "Going out, and the bear winning" in (tmp_path / "r.html").read_text("utf-8")


def test_a_sweep_plays_each_value_as_its_own_file_would(tmp_path):
    (tmp_path / "b.toml").write_text("base = 'ginga'\nriki.danger = 30")
    flags = "--games", 10, "--players", 2, "--json"
    swept = json.loads(simulate(*flags, "--vary", "riki.danger=2,30", "--report", tmp_path / "r"))
    alone = json.loads(simulate(*flags, "--edition", tmp_path / "b.toml"))
    assert swept["vary"] == {"key": "riki.danger", "values": [2, 30]}
    assert swept["turns"] != swept["comparisons"][0]["turns"] == alone["turns"]
    page = (tmp_path / "r").read_text()
    assert "varying riki.danger" in page
    assert "Plot: Turns" in page
    assert "Plot: Unfinished" not in page
    assert "█" not in page


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [
        ("riki.dangr=1,2", "danger"),
        ("riki.danger=0,2", "riki.danger"),
        ("riki.danger", "give a key and"),
    ],
)
def test_a_bad_sweep_names_its_cause(sweep, cause):
    result = akakabuto("simulate", "--vary", sweep)
    assert result.returncode > 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_program_gets_the_same_summary_with_a_bot_of_its_own():
    class Copycat:
        def choose(self, view, actions, luck):
            return companion.make_bot("greedy", "ginga").choose(view, actions, luck)

    own = companion.simulate(companion.load_edition(), [Copycat(), "random"], games=6, seed=1)
    theirs = json.loads(simulate("--games", 6, "--bots", "greedy,random", "--json"))
    assert own == theirs | {"bots": ["Copycat", "random"]}


def test_gajo_is_as_lively_as_it_was_made_to_be():
    summary = json.loads(simulate("--games", 400, "--edition", "gajo", "--json"))
    assert summary["quiet_turns"] <= 0.15
    assert summary["longest_drought"]["median"] <= 11
    assert summary["first_fighter_wins"] <= 0.74 * 400
    assert summary["drops_as_aimed"] == pytest.approx(0.6, abs=0.03)
    assert 0.1 <= summary["drops_on_struck"] <= 0.17
    assert 9 <= summary["drops"]["p90"] <= 12
    assert 0.4 * 400 <= summary["games_with_danger"] <= 0.8 * 400
    assert 30 <= summary["minutes"]["median"] <= 60


def test_ginga_is_the_game_that_it_was_made_to_be():
    ginga = companion.load_edition("ginga")
    four, two = (companion.simulate(ginga, ["greedy"] * n, 500, seed=1) for n in (4, 2))
    assert four["quiet_turns"] <= 0.2
    assert four["longest_drought"]["median"] <= 12
    assert four["numbered_squares_per_game"] >= 8
    assert four["swaps_and_new_hands_per_game"] <= 10
    assert four["drops_as_aimed"] >= 0.55
    assert four["drops_on_struck"] <= 0.15
    assert four["first_fighter_wins"] <= 0.72 * 500
    assert two["minutes"]["median"] >= 25
    assert four["minutes"]["p90"] <= 60
    cards = ginga.cards_in_deck.values()
    assert len(cards) >= 8
    assert max(card.copies for card in cards) <= 0.2 * len(ginga.nagareboshi_deck)
    assert not any(card.lose_turn or card.spin_again for card in cards)
    assert len({ally.name for pile in ginga.tokens.values() for ally in pile}) == 24


@pytest.mark.parametrize(
    "command", ["simulate --games 2 --seed 1 --json", "odds --turns 1 --allies 2", "print --out -"]
)
def test_set_is_the_same_as_a_file_over_that_edition(command, tmp_path):
    text = 'base = "ginga"\nakakabuto.hits = 2\ncards.raid.copies = 0\nspinner.faces = [1, 2, 3]'
    (tmp_path / "ginga").write_text(text)
    rules = ["--set", "hits=2", "--set", "cards.raid.copies=0", "--set", "faces=1-3"]

    def output(folder, *flags):
        line = [*COMMAND, *command.split(), "--edition", "ginga", *flags]
        return subprocess.run(line, cwd=folder, capture_output=True, check=True).stdout

    by_flags, by_file = output(ROOT, *rules), output(tmp_path)
    assert by_flags == by_file


def test_it_says_before_playing_that_a_file_with_no_base_is_ohu(tmp_path):
    (tmp_path / "two-hits.toml").write_text("akakabuto.hits = 2")
    flags = "--edition", "gajo", "--compare", tmp_path / "two-hits.toml", "--games", 10**9
    with subprocess.Popen([*COMMAND, "simulate", *map(str, flags)], stderr=subprocess.PIPE) as run:
        said = run.stderr.readline().decode()
        run.kill()
    assert re.search('two-hits.toml names no base, so it is Ohu.*base = "gajo"', said)


@pytest.mark.parametrize(
    "command", ["odds --turns 1", "simulate --games 2 --seed 1", "print --out -", "drive --seed 1"]
)
def test_a_command_with_no_edition_named_plays_ginga_and_says_nothing_of_it(command):
    def output(*flags):
        line = [*COMMAND, *command.split(), *flags]
        result = subprocess.run(line, cwd=ROOT, input=b"", capture_output=True, check=True)
        return result.stdout.replace(b"ginga", b"Ginga"), result.stderr

    assert output() == output("--edition", "ginga") != output("--edition", "ohu")


OWN_BOTS = """
class Counter:
    def __init__(self, edition):
        self.asked = edition.hits

    def choose(self, view, actions, luck):
        self.asked += 1
        print("thinking")
        return actions[int(self.asked * luck()) % len(actions)]

class Broken:
    def choose(self, view, actions, luck):
        return actions[99]

class Cheat:
    def choose(self, view, actions, luck):
        return "win"
"""


def test_your_own_bot_plays_in_any_number_of_processes(tmp_path):
    (tmp_path / "Mine.py").write_text(OWN_BOTS)
    flags = "--bots", f"{tmp_path}/Mine.py:Counter,greedy", "--games", 30, "--seed", 1, "--json"
    one, two = (akakabuto("simulate", *flags, "--compare", "gajo", "--jobs", n) for n in (1, 2))
    assert one.stdout == two.stdout
    assert json.loads(one.stdout)["bots"] == ["Counter", "greedy"]


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (":Broken", "your bot Broken failed (FILE, line 13): IndexError: list index out of range"),
        (":Cheat", "your bot Cheat (FILE) chose 'win'"),
        (":Nobody", "FILE has no class called 'Nobody'"),
        (":Broken --record FILE", "--bots uses that file"),
        ("", "name the class too"),
    ],
)
def test_its_errors_are_told_as_its_own(tmp_path, bot, said):
    (file := tmp_path / "mine.py").write_text(OWN_BOTS)
    flags = f"--jobs 2 --games 30 --bots FILE{bot}".replace("FILE", str(file)).split()
    result = akakabuto("simulate", *flags)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert said in result.stderr.replace(str(file), "FILE")


def test_wilsons_interval():
    assert interval(60, 100) == pytest.approx((0.502, 0.691), abs=0.001)


@pytest.mark.parametrize("jobs", [1, 2])
@not_on_windows
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_is_clean(tmp_path, jobs):
    import pty
    import termios

    (tmp_path / "r").write_text("an earlier record")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [
        *COMMAND,
        "simulate",
        "--games",
        "1000000",
        "--jobs",
        str(jobs),
        "--record",
        tmp_path / "r",
    ]
    # A shell's background job inherits an ignored Ctrl-C, and would play all its million games.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=ROOT, stderr=theirs, start_new_session=True, preexec_fn=heed
    ) as run:
        os.close(theirs)
        seen = b""
        while not re.search(rb" [1-9]\d+/1000000", seen):
            seen += os.read(ours, 999)
        os.killpg(run.pid, signal.SIGINT)
        with contextlib.suppress(OSError):  # until every process has let go of the terminal
            while more := os.read(ours, 999):
                seen += more
    os.close(ours)
    assert run.returncode == 130
    assert b"Traceback" not in seen
    assert [file.read_text() for file in tmp_path.iterdir()] == ["an earlier record"]


def test_odds_gives_the_best_try_and_its_assumptions():
    result = json.loads(
        akakabuto(*"odds --edition ohu --allies 3,2,1 --turned left_arm --json".split()).stdout
    )
    assert result["win_this_drop"] == pytest.approx((1 / 2 + 4 / 9) / 8)
    assert result["win_within"][0] == pytest.approx(result["win_this_drop"])
    assert result["win_within"] == sorted(result["win_within"])
    assert result["win_within"][-1] < result["win"] == pytest.approx(1 - result["out"])
    assert result["best"]["aim"] != "left_arm"
    assert "full deck" in akakabuto("odds").stdout


def test_vary_players_plays_each_number_and_reports_who_is_shut_out():
    flags = "--edition", "ginga", "--games", 20, "--seed", 1, "--bots", "greedy", "--json"
    result = json.loads(akakabuto("simulate", *flags, "--vary", "players=2,4").stdout)
    assert result["vary"] == {"key": "players", "values": [2, 4]}
    alone = json.loads(akakabuto("simulate", *flags, "--players", 4).stdout)
    for key in ("wins", "worst_run_of_lost_challenges", "games_with_a_player_with_no_ally"):
        assert result["comparisons"][0][key] == alone[key]
    assert len(result["wins"]) == 2


def test_a_comparison_gives_a_verdict_on_the_best_and_the_worst_deal():
    said = simulate(
        "--games", 600, "--players", 2, "--set", "hands_change=true", "--compare", "ginga"
    )
    assert re.search(r"(?m)^the best deal wins, % .* B: ginga has more$", said)
    assert re.search(
        r"(?m)^the worst deal wins, % .* A: Ginga with hands_change=true has more$", said
    )
