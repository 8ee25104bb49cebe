# `hear` lists things that the player might say; `say` lists the character's own lines.
# Three to five varied examples for each question make a good start.
format: 1
name: Tom Birch
player: Librarian
scene: >
  A rare atlas has come back to the library three weeks late, with its pages
  rippled. The borrower is at your desk. Find out what happened to it.

debrief: {trainee: true}          # a link shows the trainee how they did, once the talk is over

variables:
  trust: {start: 0, min: -2, max: 2}

topics:
  atlas:
    called: the atlas
    hear:                         # open questions: each brings out the next untold fact
      - Tell me about the atlas.
      - What else can you say about the book?
    facts:
      purpose:
        hear:
          - Why did you borrow it?
          - What did you need the atlas for?
          - What were you using the book for?
        say:
          - I'm tracing my grandmother's journey from Trieste.
          - Family history. My grandmother came over from Trieste.
      lateness:
        hear:
          - Why is it late?
          - What took you so long to bring it back?
          - Why didn't you return it on time?
        say:
          - I kept putting it off. I didn't want to come in.
      damage:
        hear:
          - What happened to the pages?
          - How did the book get damaged?
          - How did it get wet?
        worth: 3                  # points in the debrief
        values:
          bath:
            hear:                 # on a value, these are yes/no questions
              - Did you drop it in the bath?
              - Did you get it wet yourself?
            say:
              - I was reading it in the bath, and I nodded off.
            confess:              # in place of `say` after the lie
              - It wasn't like that when I got it. I dropped it in the bath.
          already-damaged:
            truthful: false       # untrue, and with lines: a lie
            hear:
              - Was it already damaged?
              - Was it like this when you borrowed it?
            say:
              - It was like that when I got it.
        secret:
          tell_when: offered(no-fine)
          lie_when: trust < 0
          otherwise: {elicit: no-fine}

offers:
  no-fine:
    hear:
      - I will waive the fine.
      - You won't have to pay anything.
      - There will be no charge.
    elicit:
      - If I tell you, will you let me off the fine?
    say:
      - That's a relief.
    effect: {trust: +1}

insults:
  careless:
    hear:
      - You are so careless.
      - People like you should not be allowed books.
    say:
      - There's no need to be like that.
    effect: {trust: -1}

everyday:                         # greetings, thanks and repairs are built in; this rewords one
  greeting:
    say:
      - Oh. Hello. I was hoping to just leave it on the trolley.
