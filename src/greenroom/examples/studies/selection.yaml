# Wizards choose every fitting reply for a context, from the replies of the other dialogues.
# Their votes then score any model with no more judging:
#   greenroom study export study --table votes -o votes.csv
title: Choosing replies
consent: You will read the starts of conversations, and choose replies. Your choices are saved for research.

tasks:
  - kind: selection
    corpus: library-desk.jsonl
    role: assistant
    dialogues: [renewal, room]
    order: fixed              # go through each dialogue from its start
