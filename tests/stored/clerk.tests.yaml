tests:
  tells-after-the-promise:
    seed: 3
    turns:
      - player: Who took the money?
        heard: whq:till.money
        says: punished
        never: brother
      - player: Nobody will be punished.
        acts: [response-offer:amnesty, assert:till.money=brother]
  lies-when-guarded:
    set: {mode: guarded}
    never: brother
    turns:
      - act: whq:till.money
        acts: assert-lie
