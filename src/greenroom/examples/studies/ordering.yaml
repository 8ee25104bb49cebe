# How much does the order of turns matter? Real studies give these tasks to different people.
title: Making sense of conversations
consent: You will read conversations whose turns have been shuffled. Your answers are saved for research.

tasks:
  - kind: reorder
    corpus: library-desk.jsonl
    dialogues: [renewal, room]

  - kind: coherence
    name: whole
    corpus: library-desk.jsonl
    dialogues: [fine, printing]

  - kind: coherence
    name: turn-by-turn
    per: turn
    corpus: library-desk.jsonl
    dialogues: [card, order]
