# Two participants talk to each other. Whoever comes first is the player, and waits for the next.
# Their talks can train a character:
#   greenroom study export study -o talks.jsonl
#   greenroom train talks.jsonl --role Landlord -o landlord
title: A role-play about renting
consent: You will type a conversation with another participant. It is saved for research.

tasks:
  - kind: talk
    player: Tenant
    role: Landlord
    scenario: Your heating has been broken for a week. Get it mended, and some of your rent back.
    systems:
      pair:
        partner: Your tenant is writing about the heating. A plumber can come on Friday. You would rather not lower the rent.
    minutes: 10
    questions:
      - name: outcome
        text: How happy are you with what was agreed?
        scale: [1, 5]
        low: Very unhappy
        high: Very happy
