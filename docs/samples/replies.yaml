title: Rating a patient's replies
consent: You will rate replies for about five minutes. Your ratings are saved for research.
participants: 12
checks:
  - {text: "To show that you are reading, choose 2.", scale: [1, 5], expect: 2}
tasks:
  - kind: side-by-side
    corpus: interviews.txt
    role: Patient
    systems:
      default: {model: default}
      nearest-context: {model: nearest-context}
      random: {model: random}
    original: true
    sample: 24
    each: 8
