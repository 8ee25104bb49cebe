format: 1
name: Ines Valk
player: Inspector
scene: A barge sank in the lock on Sunday. You are talking to the lock keeper.

variables:
  trust: {start: 0, min: -3, max: 3}
  mode: {start: frank, choices: [frank, cagey]}

compliance:
  adversarial: trust <= -2
  reticent: trust < 0

topics:
  keeper:
    mention: false
    facts:
      name:
        hear: [What is your name?, Who are you?]
        values:
          ines:
            hear: Are you Ines Valk?
            say: I am Ines Valk.
      habit:
        values:
          smokes:
            hear: [Do you smoke?, Are you a smoker?]
            say: I smoke a pipe.
      pets:
        hear: [Which animals do you keep?, What pets do you have?]
        values:
          cat: {hear: Do you have a cat?, say: I have a cat.}
          goat: {hear: Do you have a goat?, say: "Yes, there is a goat."}
          dog: {hear: Do you have a dog?, truthful: false}
  barge:
    hear: [Tell me about the barge., What do you know about the boat?]
    facts:
      time:
        hear: [When did it sink?, What time did the barge go down?]
        say:
          - It sank at dusk.
          - Around sunset.
          - Just as the light went.
      cargo:
        hear: [What was it carrying?, What was the cargo?]
        say:
          - It carried gravel.
          - {text: Gravel. Look it up., when: compliance != compliant}
      name:
        hear: [What was the barge called?, What was the name of the boat?]
        say: She was the Heron.
        volunteer: false
      fault:
        hear: [Who opened the sluice?, Whose fault was it?]
        values:
          nephew:
            hear: Did your nephew open the sluice?
            say: My nephew opened it.
          vandals:
            truthful: false
            hear: Was it vandals?
            say: It was vandals.
          skipper: {truthful: false, hear: Did the skipper open the sluice?}
        secret:
          tell_when: offered(discretion) and compliance != adversarial
          lie_when: compliance == adversarial or mode == cagey
          otherwise: {elicit: discretion}
  skipper:
    hear: Tell me about the skipper.
    facts:
      name:
        hear: [What is the skipper called?, What is the name of the captain?]
        say: He is called Bram.
      age:
        hear: [How old is the skipper?, What age is the captain?]
        say: He is about sixty.
      address:
        hear: [Where does the skipper live?, What is the captain's address?]
        say: He lives over the chandlery.
        secret:
          tell_when: offered(reward)
          otherwise: {elicit: reward}
  evening:
    called: my evening
    facts:
      receipt:
        hear: What is this pub receipt?
        say: That is my receipt from the Anchor, dated Sunday.
      place:
        hear: [Where were you on Sunday?, Where did you spend the evening?]
        values:
          pub:
            hear: Were you at the pub?
            say: I was at the pub.
            confess: I was not at my post. I was at the pub.
          post: {truthful: false, hear: Were you at your post?, say: I was at my post.}
        secret:
          tell_when: threatened(report) or trust >= 2
          lie_when: always
          confront:
            evidence: evening.receipt
            hear: But the receipt puts you at the Anchor.
            say: So it does.
  debt:
    called: my debts
    hear: Tell me about your finances.
    secret:
      tell_when: threatened(audit)
      otherwise: {elicit: audit}
    facts:
      sum:
        hear: How much money do you owe?
        say: I owe nine thousand.
      lender:
        hear: Who lent you the money?
        say: Bram lent it to me.

offers:
  discretion:
    hear:
      - I will keep your name out of the papers.
      - Nobody will know that you told me.
      - This stays between us.
    elicit: Will you keep this quiet?
    say: I will hold you to that.
    effect: {trust: +1}
  reward:
    hear: [We will pay you a reward., There is money in it for you.]

threats:
  report:
    hear: I will report you to the canal board.
    say: Please do not.
  audit:
    hear: We are going to audit your bank accounts.

compliments:
  garden:
    hear: [Your garden is lovely., What beautiful roses.]
    effect: {trust: +1}

insults:
  lazy:
    hear: You are lazy and useless.
    effect: {trust: -1}

proposals:
  tour:
    hear: Could you show me round?
    say: I will show you round if you wear boots.
    effect: {trust: +1}

claims:
  all-safe:
    hear: Nobody drowned in the accident.
    say: What a relief.
  insured:
    hear: The barge was insured.

goals:
  reopen: {say: I want the lock open again.}
  retire: {say: I want to retire in peace.}
