# Several people label the same dialogues. The labels come back as a corpus:
#   greenroom study export study --task interaction-quality -o rated.jsonl
title: Annotating conversations
ask_participant: true

tasks:
  - kind: interaction-quality
    corpus: library-desk.jsonl
    role: assistant
    dialogues: [fine, printing]

  - kind: acts
    corpus: library-desk.jsonl
    dialogues: [renewal]
    labels: [greeting, question, answer, request, thanks, goodbye, other]

  - kind: transcripts
    corpus: library-desk.jsonl
    role: assistant
    dialogues: [card]
