# Judges rate the replies of several systems. They never see which system gave which.
title: Rating a library assistant
consent: You will read short conversations and rate the replies. Your ratings are saved for research.
participants: 10              # the study is full once so many have finished or are at work

checks:
  - text: To show that you are reading, choose 2.
    scale: [1, 5]
    expect: 2

tasks:
  # Every system answers the same context, and the replies are rated side by side.
  - kind: side-by-side
    corpus: library-desk.jsonl
    role: assistant
    systems:
      nearest: {model: nearest-context}   # trained without the dialogue that it answers
      random: {model: random}
      # mine: assistant.yaml              # or a character
    original: true                        # also rate what was really said
    sample: 12                            # contexts in all
    each: 6                               # contexts for each judge

  # One speaker's turns are replaced by a system's. Some judges get the untouched dialogue.
  - kind: replacement
    corpus: library-desk.jsonl
    role: assistant
    dialogues: [renewal, room]
    systems:
      nearest: {model: nearest-context}   # or a character, or a corpus with the same turns
