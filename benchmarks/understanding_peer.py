"""sentence-transformers with logistic regression. Runs as a script, in an environment of its own.

The first line of input is the examples. Each further line is a text, answered by the seconds taken.
"""

import json
import sys
import time

if __name__ == "__main__":
    from sentence_transformers import SentenceTransformer
    from sklearn.linear_model import LogisticRegression

    texts, labels = json.loads(sys.stdin.readline())
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    model = LogisticRegression(C=100, max_iter=200).fit(encoder.encode(texts), labels)
    for line in sys.stdin:
        text, start = json.loads(line), time.perf_counter()
        model.predict(encoder.encode([text]))
        print(time.perf_counter() - start, flush=True)
