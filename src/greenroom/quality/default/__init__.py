"""The default model: ridge regression on embeddings, words and interaction parameters.

    estimate = Σₖ wₖ·φ(view k of the dialogue) + v·(parameters, shape, fit of the turn to the last)

φ of a turn is its sentence vector, its tf-idf words and pairs, and its act. A rated turn has four
views: itself, the turn before, and a fading sum of each side's earlier turns. A whole dialogue has
each side's mean and each side's last turns. Since the estimate is a sum, its terms explain it, and
since history enters as a few running numbers, a live conversation need not keep its past.
"""
