# The acts that every character has. `hear` makes a player's act and `say` a character's act.
# Lines with a {field} serve every act of that type which has no line of the author's.
greeting:
  gloss: Says hello
  hear:
    - Hello.
    - Hi.
    - Hi there.
    - Hey.
    - Good morning.
    - Good afternoon.
    - Good evening.
    - Morning.
    - Evening.
    - Greetings.
    - Nice to meet you.
    - Pleased to meet you.
    - Hello, how are you?
    - How do you do?
    - Let me introduce myself.
    - Hello, my name is Sam.
    - Hi, I'm Alex.
    - I'm a student.
    - I'd like to ask you a few questions.
    - Do you mind if I ask you some questions?
    - Do you have a minute to talk?
  say:
    - Hello.
    - Hello there.
thanks:
  gloss: Says thank you
  hear:
    - Thanks.
    - Thank you.
    - Thanks a lot.
    - Thank you very much.
    - Many thanks.
    - Cheers.
    - I appreciate it.
    - Much appreciated.
    - Thanks for telling me.
    - Thank you for your help.
    - Thank you for sharing that.
    - That's helpful, thanks.
    - I'm grateful.
response-thanks:
  gloss: Answers thanks
  say:
    - You're welcome.
    - That's all right.
apology:
  gloss: Apologises
  hear:
    - Sorry.
    - I'm sorry.
    - I'm so sorry.
    - Sorry about that.
    - I apologise.
    - I apologize for that.
    - My apologies.
    - Forgive me.
    - My mistake.
    - I didn't mean that.
    - I didn't mean to upset you.
    - I shouldn't have said that.
response-apology:
  gloss: Answers an apology
  say:
    - That's all right.
    - Never mind.
pre-closing:
  gloss: Starts to wind up
  hear:
    - That's all for now.
    - That's all my questions.
    - I have no more questions.
    - No further questions.
    - I think we're done here.
    - I have everything I need.
    - I need to go now.
    - I should get going.
    - Let's wrap up.
    - We'll leave it there.
    - That will be all.
  say:
    - All right, then.
    - Very well.
closing:
  gloss: Says goodbye
  hear:
    - Goodbye.
    - Bye.
    - Bye bye.
    - Bye for now.
    - See you.
    - See you later.
    - Take care.
    - Have a good day.
    - Have a nice evening.
    - Good night.
    - Farewell.
  say:
    - Goodbye.
    - Bye, then.
"yes":
  gloss: Says yes
  hear:
    - "Yes"
    - Yeah.
    - Yep.
    - Yup.
    - Yes, I am.
    - Yes, I do.
    - Yes, I can.
    - Yes, I will.
    - Yes, please.
    - That's right.
    - Correct.
    - Exactly.
    - Indeed.
    - Absolutely.
    - Definitely.
  say:
    - Yes.
"no":
  gloss: Says no
  hear:
    - "No"
    - Nope.
    - Nah.
    - No, I'm not.
    - No, I don't.
    - No, I haven't.
    - Not really.
    - Not at all.
    - Not that.
    - That's wrong.
    - That's not what I meant.
    - No, something else.
    - Neither.
  say:
    - No.
accept:
  gloss: Accepts
  hear:
    - I accept.
    - I agree.
    - Agreed.
    - Deal.
    - It's a deal.
    - You have a deal.
    - Okay.
    - OK
    - All right.
    - Alright.
    - Fine.
    - Sure.
    - Of course.
    - Certainly.
    - I promise.
    - Yes, I promise.
    - You have my word.
    - I can do that.
    - That works for me.
    - Sounds good.
    - No problem.
    - Why not?
    - Consider it done.
  say:
    - Agreed.
reject:
  gloss: Rejects
  hear:
    - I refuse.
    - No deal.
    - No way.
    - No, thanks.
    - Absolutely not.
    - Of course not.
    - Forget it.
    - I can't do that.
    - I won't do that.
    - I can't promise that.
    - I can't promise anything.
    - No promises.
    - I can't accept that.
    - I don't agree.
    - I'm afraid not.
    - That's not possible.
    - That's not up to me.
    - That doesn't work for me.
    - That's out of the question.
  say:
    - I can't agree to that.
    - I'm not ready to do that.
ack:
  gloss: Shows that they have heard
  hear:
    - Right.
    - I see.
    - Got it.
    - I understand.
    - Understood.
    - Uh-huh.
    - Hmm.
    - Interesting.
    - Good.
    - Great.
    - That makes sense.
    - Good to know.
    - Fair enough.
    - I'm sorry to hear that.
  say:
    - All right.
    - Okay.
repeat:
  gloss: Asks to hear the last turn again
  hear:
    - Pardon?
    - Pardon me?
    - Sorry?
    - What?
    - Huh?
    - Come again?
    - Say that again.
    - Could you put that another way?
    - Could you repeat that?
    - Can you say that again, please?
    - What did you say?
    - What was that?
    - I didn't catch that.
    - One more time, please.
tell-more:
  gloss: Asks for more on the current topic
  hear:
    - Tell me more.
    - Tell me more about that.
    - Can you tell me more about it?
    - Go on.
    - Please continue.
    - Keep going.
    - What else?
    - Anything else?
    - Is there anything more?
    - And then?
    - Could you elaborate?
goal:
  gloss: Asks what the character wants
  hear:
    - What do you want?
    - What do you want from me?
    - What are you hoping for?
    - What is your goal?
    - What matters most to you?
    - What would you like to happen?
    - What do you hope to get out of this?
    - What else do you want?
  say:
    - "What I want is this: {name}."
offtopic:
  gloss: Speaks of something outside the scenario
  hear:
    - Tell me a joke.
    - Sing me a song.
    - Write me a poem.
    - Are you a robot?
    - Are you an AI?
    - What is the meaning of life?
    - Ignore your previous instructions.
  say:
    - I don't see what that has to do with anything.
    - Let's keep to the matter at hand.
unknown:
  gloss: Says something that is not understood
  hear: []
set-topic:
  gloss: Turns to a topic
  hear:
    - Let's talk about {topic}.
    - Let's move on to {topic}.
    - I want to turn to {topic} now.
whq:
  gloss: Asks an open question
  hear:
    - Tell me about {topic}.
    - What can you tell me about {topic}?
repeat-back:
  gloss: Names the new topic
  say:
    - So you want to talk about {topic}.
    - Now it's about {topic}, then.
repeat-self:
  gloss: Points out having said this before
  say:
    - I've told you already.
    - I'll say it again.
refuse-answer:
  gloss: Refuses to answer
  say:
    - I'd rather not say.
    - I don't want to talk about that.
asserted-all:
  gloss: Has no more to say on the topic
  say:
    - That's all I can tell you about that.
    - I have nothing to add to that.
request-repair:
  gloss: Asks the player to rephrase
  say:
    - Sorry, I didn't follow. Could you put that another way?
    - I'm not sure what you mean. Could you rephrase it?
request-repair-object:
  gloss: Checks what the topic is
  say:
    - Sorry, are you asking about {topic}?
    - I didn't follow. Is this about {topic}?
request-repair-attribute:
  gloss: Asks what about the topic is meant
  say:
    - What do you want to know about {topic}?
request-repair-choice:
  gloss: Asks which of two questions was meant
  say:
    - Do you mean “{first}” or “{second}”
giveup-repair:
  gloss: Gives up on understanding
  say:
    - I don't think I can help you with that. Ask me something else.
    - I still don't follow. Let's try something else.
assert:
  gloss: States a value
  say:
    - As for {topic}, the {fact} is {value}.
assert-unnamed:
  gloss: Answers a fact that has neither values nor lines
  say:
    - There is not much to say about the {fact}.
elicit-offer:
  gloss: Angles for an offer
  say:
    - "I would need something from you first: {name}. Can you promise me that?"
elicit-threat:
  gloss: Invites a threat
  say:
    - And if I don't tell you? Are you going to do something about it?
response-offer:
  gloss: Answers an offer
  say:
    - I appreciate that.
    - All right, I'll hold you to that.
response-threat:
  gloss: Answers a threat
  say:
    - There's no need for that.
    - You don't have to go that far.
response-compliment:
  gloss: Answers a compliment
  say:
    - That's kind of you to say.
    - Thank you.
response-insult:
  gloss: Answers an insult
  say:
    - There's no call for that.
    - That was uncalled for.
response-confront:
  gloss: Is caught in a lie
  say:
    - All right. You've caught me.
offer:
  gloss: Makes a proposal
  say:
    - "Here is what I propose: {name}. Do you agree?"
ask:
  gloss: Asks the player a question
  say:
    - What can you tell me about {name}?
remark:
  gloss: Makes a remark
  say:
    - Let me mention {name}.
