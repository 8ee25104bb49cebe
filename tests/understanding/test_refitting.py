from greenroom.authored.examples import examples_of
from greenroom.loading import load_manager
from greenroom.understanding import Understander
from greenroom.understanding.refitting import MAX_CHANGED, Refitted


def fit(model, pairs):
    return model.fit(*zip(*pairs, strict=True))


def test_a_quick_fit_follows_added_moved_and_removed_examples():
    examples = examples_of(load_manager("patient"))
    pairs = list(zip(examples.texts, examples.labels, strict=True))[:300]
    earlier = fit(Understander(), pairs)
    first, last = pairs[0][1], pairs[-1][1]
    edited = [("Do you play the tuba?", "tuba"), (pairs[-1][0], pairs[50][1])]
    edited += [pair for pair in pairs[:-1] if pair[1] != first]

    quick, exact = fit(Refitted(earlier), edited), fit(Understander(), edited)
    assert not quick.exact and last != pairs[50][1]
    assert quick.predict(["Can you play a tuba?", pairs[-1][0]]) == ["tuba", pairs[50][1]]
    probes = [f"So, {text}" for text, _ in pairs[::3]]
    guesses = [model.predict(probes, reject=False) for model in (quick, exact)]
    assert sum(one == other for one, other in zip(*guesses, strict=True)) >= 95
    assert first not in guesses[0]
    assert fit(Refitted(earlier), pairs[MAX_CHANGED + 20 :]).exact
