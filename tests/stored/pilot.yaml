title: Rating a ticket desk
consent: Your ratings are saved for research.
participants: 4
completion_code: DONE
seed: 1
checks:
  - {text: "To show that you are reading, choose 2.", scale: [1, 5], expect: 2}
tasks:
  - kind: side-by-side
    corpus: desk.jsonl
    role: system
    systems:
      nearest: {model: nearest-context}
      random: {model: random}
    original: true
    sample: 3
  - kind: questionnaire
    questions:
      - {name: warmth, text: "How warm was the desk?", scale: [1, 7], low: Cold, high: Warm}
