# Each participant talks to two versions of a character, in a balanced order. They rate each
# reply as it comes, and answer the PARADISE questionnaire after each talk.
title: Questioning a witness
consent: |
  You will have two short typed conversations with a computer character, and answer some questions about each. It takes about 20 minutes.

  What you type is saved for research. Please do not write anything about yourself that is private. You can stop at any time by closing the page.

tasks:
  - kind: talk
    systems:                  # participants never see these names
      guarded: witness        # a character's file, a trained one's folder, or an example
      candid:
        character: witness
        variables: {mode: candid}
    # each: 1                 # give each participant only one of the systems
    turns: 15
    rate: appropriateness     # asked under each reply
    questions: paradise       # asked after each talk

  - kind: questionnaire
    questions:
      - name: experience
        text: How often do you talk to chatbots?
        choices: [Never, Sometimes, Every day]
      - comments

# completion_url: https://example.org/done?code={code}&id={participant}
