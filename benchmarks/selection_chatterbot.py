"""ChatterBot's side of `selection_speed`. It runs in ChatterBot's own environment."""

import json
import sys
import time
from itertools import pairwise
from pathlib import Path

if __name__ == "__main__":
    import chatterbot
    from chatterbot.conversation import Statement

    folder = Path(sys.argv[1])
    bot = chatterbot.ChatBot("peer", database_uri=f"sqlite:///{folder}/bot.db", read_only=True)
    dialogues = map(json.loads, (folder / "corpus.jsonl").read_text("utf-8").splitlines())
    pairs = [
        (prompt["text"], reply["text"])
        for dialogue in dialogues
        for prompt, reply in pairwise(dialogue["turns"])
        if reply["speaker"] == "doctor"
    ]
    texts = list({text: None for pair in pairs for text in pair})
    tagged = bot.tagger.as_nlp_pipeline(texts)
    keys = {text: document._.search_index for text, document in zip(texts, tagged, strict=True)}
    bot.storage.create_many(
        [
            Statement(
                reply,
                in_response_to=prompt,
                search_text=keys[reply],
                search_in_response_to=keys[prompt],
            )
            for prompt, reply in pairs
        ]
    )
    seconds = []
    for text in json.load(sys.stdin):
        start = time.perf_counter()
        bot.get_response(text)
        seconds.append(time.perf_counter() - start)
    print(json.dumps([chatterbot.__version__, seconds]))
