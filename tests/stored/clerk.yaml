format: 1
name: Wenna Rowe
player: Auditor
scene: The takings of the ferry's ticket office are short. You are talking to the clerk.
include: [harbour.yaml]
language: en
encoder: Xenova/all-MiniLM-L6-v2
strictness: 0.5
generate: true
grounding: {repeat_back: never, repeat_self: false, clarify: true}
debrief: {trainee: true, secrets: false, rapport: trust}
behaviours: {apology: false}
charts: wicket.scxml

variables:
  trust: {start: 0, min: -3, max: 3}
  mode: {start: open, choices: [open, guarded]}
  warned: {start: false}
compliance:
  adversarial: trust <= -2
  reticent: trust < 0

topics:
  ferry:
    facts:
      departure:
        say:
          - {text: It sailed at nine., bml: '<head id="h1" lexeme="NOD"/>'}
          - {text: Read the timetable., when: compliance != compliant}
      logbook:
        called: the logbook
        hear: What does the logbook say?
        say: The logbook has me on the pier at noon.
        volunteer: false
        worth: 0
  till:
    called: the till
    mention: false
    facts:
      money:
        hear: [Who took the money?, Where did the missing cash go?]
        worth: 3
        effect: {trust: +1}
        values:
          brother:
            hear: Did your brother take it?
            say: My brother borrowed it.
            confess: It was no thief. My brother borrowed it.
          thief: {truthful: false, say: A thief took it.}
          captain: {truthful: false, hear: Did the captain take it?}
        secret:
          tell_when: offered(amnesty) and compliance != adversarial
          lie_when: mode == guarded
          otherwise: {elicit: amnesty}
      noon:
        hear: Where were you at noon?
        values:
          pier: {say: I was on the pier.}
          desk: {truthful: false, say: I was at my desk.}
        secret:
          tell_when: threatened(police)
          lie_when: always
          confront:
            evidence: ferry.logbook
            hear: But the logbook puts you on the pier.
            say: So it does.
            effect: {warned: true}
  debts:
    hear: Tell me about your debts.
    secret: {tell_when: trust >= 2}
    facts:
      rent: {hear: How much rent do you owe?, say: I owe two months.}

offers:
  amnesty:
    hear: [Nobody will be punished., You will keep your job.]
    elicit: Will anybody be punished?
    say: That is a relief.
    effect: {trust: +1}
threats:
  police: {hear: I will call the police., say: Please do not., effect: {warned: true}}
compliments:
  tidy: {hear: Your office is very tidy., effect: {trust: +1}}
insults:
  sloppy: {hear: You are a sloppy clerk., effect: {trust: -1}}
claims:
  insured: {hear: The loss is insured., say: Good.}
proposals:
  repay:
    hear: Can you put it right?
    when: told(till.money)
    say: I could pay it back by Friday.
    accept: Friday will do.
    accepted: Then it is settled.
    rejected: It is all that I can offer.
    declined: There is nothing to put right.
goals:
  lunch: {say: I want my lunch.}
questions:
  record:
    say: Is this on the record?
    answers:
      "yes": {say: I thought so.}
      undecided: {hear: I have not decided., effect: {trust: -1}}
initiative:
  worry: {when: warned, ask: record}
  closing-time: {when: turns >= 30, say: I must close the office., end: true}
remarks:
  hurry: {say: One thing at a time.}
everyday:
  greeting: {hear: Ahoy., say: Morning.}
  offtopic: {hear: Who won the regatta?}
