import os

import pytest

from tests.samples import samples

if os.environ.get("CI"):
    import pyspiel
else:
    pyspiel = pytest.importorskip(
        "pyspiel", reason='OpenSpiel is optional: pip install ".[openspiel]"'
    )

import companion.lab.openspiel  # noqa: F401


@pytest.mark.parametrize("players", [2, 3, 4])
def test_openspiels_own_check_passes(players):
    game = pyspiel.load_game("akakabuto", {"players": players})
    pyspiel.random_sim_test(game, num_sims=samples(2), serialize=True, verbose=False)
    assert game.num_players() == players


def test_its_python_search_bot_can_play():
    import numpy as np
    from open_spiel.python.algorithms import mcts

    game, luck = pyspiel.load_game("akakabuto"), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(0)
    assert bot.step(state) in state.legal_actions()
