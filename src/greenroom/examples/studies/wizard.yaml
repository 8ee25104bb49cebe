# Wizard of Oz. `greenroom study serve` prints a second link, for whoever plays the system.
title: Trying out a new assistant
consent: |
  You will have two short typed conversations. Some of the replies may be chosen by a person.

  What you type is saved for research. You can stop at any time by closing the page.
thanks: Thank you. In both conversations, a researcher was helping to choose the replies.

tasks:
  # The wizard chooses or types the words. No character is needed yet, and the talks can train one.
  - kind: talk
    name: library
    role: Library assistant
    player: Reader
    scenario:                 # with several, participants get them in turn
      - Find out whether you can keep your book for another two weeks.
      - Book a study room for Thursday afternoon.
    systems:
      desk:
        wizard: words
        brief: Be short and polite. Loans last three weeks, and can be renewed twice.
        holding: ["One moment, please.", "I am still looking."]
        holding_after: 8      # seconds
        lines:
          - Hello, this is the library. How can I help?
          - What is the number on your card?
          - "I have renewed {title} until {date}."
          - "Room {number} is yours on {day} from {time}."
          - I am afraid that I cannot help with that.
          - Is there anything else?
          - Goodbye.
    questions: paradise

  # The wizard enters only what the participant meant, and the character decides what to answer.
  - kind: talk
    name: patient
    systems:
      understood:
        character: patient
        wizard: meaning
    minutes: 10
    questions: character
