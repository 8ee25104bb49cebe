# A witness who lies. Play before you read: this file gives the story away.
#
# It shows lies and confessions, `confront`, a secret topic, and secrets that open one another:
#
#   piano.interruption catches out evening.left; so does owning up to himself.hearing
#   evening.left opens the topic dressing-room, which opens violin.whereabouts
#   himself.cold catches out evening.carried, which is a second way to violin.whereabouts
format: 1
name: Ambrose Finch
player: Detective
scene: >
  On Friday a violin worth two million pounds vanished from Ilona Varga's dressing room at the
  Corn Exchange. She last played it at five. A hailstorm broke at half past six, and at seven the
  case was found empty. Suspicion has fallen on Danny Cole, a stagehand. It is now Monday, and
  you are interviewing the piano tuner. Find out what he knows, and where the violin is. If two of
  his answers do not fit together, tell him so.

debrief: {trainee: true}

variables:
  trust: {start: 0, min: -2, max: 3}
  # For an experiment, set this for each player: greenroom chat witness --set mode=stubborn
  # guarded: trust, conscience or evidence breaks his first lie. stubborn: only evidence does.
  # candid: he gives up each secret when asked.
  mode: {start: guarded, choices: [guarded, stubborn, candid]}

compliance:
  reticent: trust < 0

topics:
  evening:
    called: Friday
    hear:
      - Tell me about Friday.
      - What happened that evening?
      - Walk me through your day.
      - Take me through your movements.
      - What do you know about the theft?
      - Start from the beginning.
      - What happened?
      - Give me your account of that day.
      - In your own words, what went on?
    facts:
      arrived:
        hear:
          - When did you arrive?
          - What time did you get to the hall?
          - When did you get there on Friday?
          - How early were you there?
          - Were you at the Corn Exchange on Friday?
          - What time did you turn up?
          - Where were you on Friday?
          - When did you reach the Corn Exchange?
          - How did you get there?
          - Were you there that day?
        say:
          - I arrived at four, by the number nine bus, and sat in the stalls until the rehearsal
            ended.
      task:
        hear:
          - Why were you at the hall?
          - What were you doing there?
          - What did you do after the rehearsal?
          - Who hired you?
          - What time did you start tuning?
          - What brought you to the Corn Exchange?
          - What was your business at the Corn Exchange?
          - Why were you there that day?
          - What job were you doing on Friday?
        say:
          - I was engaged to tune the piano for the recital. I began at five, the moment the artists
            left the platform.
      left:
        called: when he left
        hear:
          - When did you leave?
          - What time did you go home?
          - How long did you stay?
          - When did you finish?
          - Where were you at half past six?
          - Where were you between five and seven?
          - What time did you really leave the building?
          - When did you pack up and go?
          - What time were you out of there?
          - Where were you when the storm broke?
          - Where were you when it began to hail?
          - Where were you when the violin went missing?
          - What time did you get home?
        worth: 3
        values:
          late:
            hear:
              - Were you still there after six?
              - Did you stay late?
              - Were you in the building during the storm?
              - So you hadn't left by half past six?
              - Were you still at the hall at seven?
            say:
              - I was in the building until ten to seven.
            confess:
              - I did not leave at half past five. I was there until ten to seven. The tuning takes
                me longer than it did.
          early:            # untrue, and it has lines: this is his lie
            truthful: false
            hear:
              - Did you leave at half past five?
              - Had you gone before six?
              - Did you leave early?
            say:
              - I left at half past five precisely, and was at home with a boiled egg by six.
        secret:
          tell_when: mode == candid or told(evening.carried) or (mode == guarded and (trust >= 2 or
            threatened(charge-danny) or told(himself.hearing)))
          lie_when: always
          confront:         # works once he has told both the lie and the evidence
            evidence: piano.interruption
            hear:
              - Your times don't add up.
              - How could you hear the hail if you had already left?
              - The storm was at half past six, so you were still there.
              - You said you left at half five, but you were tuning when it hailed.
              - You can't have been home by six if the hail interrupted you.
              - You're lying about when you left.
              - The hail didn't start until 6:30.
              - That contradicts what you told me earlier.
              - Hang on, you said you had gone by then.
              - But weren't you at home by that time?
              - That doesn't match what you said before.
              - Those two things can't both be true.
              - You've just contradicted yourself.
              - First you say you'd gone, and now you say you were there.
              - How do you know about the hail if you were at home?
            say:
              - Ah. The hail. Fifty years of listening for wrong notes, and I play one like that.
      door:
        hear:
          - Which door did you use?
          - Did you sign out?
          - Did anyone see you leave?
          - Can anybody confirm your story?
          - Do you have an alibi?
          - Did anybody see you go?
          - Can someone vouch for that?
          - Who can back that up?
          - Is there anyone who could confirm it?
          - Which way did you go out?
        say:
          - I use the side door, into Malt Lane. There is no book to sign, and nobody looks at a
            piano tuner.
      home:
        hear:
          - How did you get home?
          - Did you take the bus back?
          - Did you drive?
          - Where did you go afterwards?
          - Did you go straight home?
          - Which way did you walk?
          - Where did you head after that?
          - Did you stop anywhere on the way?
        say:
          - I went on foot. I do not drive, and I did not fancy the crush on the bus.
          - text: I walked to Mrs Adeyemi's, and then home. One does not take such a thing on a bus.
            when: told(violin.whereabouts)
      strangers:
        hear:
          - Did you see anyone suspicious?
          - Did you notice anything unusual?
          - Any strangers about?
          - Did you see anything?
          - Was anybody hanging around backstage?
          - Did you see a car or a van outside?
          - Did you see anybody leaving?
          - Did anyone come or go?
          - Did you notice someone running off?
          - Was there anyone who shouldn't have been there?
          - Did anything strike you as odd?
        say:
          - I saw no strangers, and nobody lurking. I should like to offer you a man in a mask, but
            I cannot.
      sounds:
        hear:
          - Did you hear anything?
          - Any strange noises?
          - Did you hear a scream or a crash?
          - Did you overhear an argument?
          - Any footsteps or voices?
          - Did you hear any shouting?
          - Was there a quarrel?
        say:
          - I heard nothing from backstage. People tell me a door slammed. One is very absorbed, you
            understand.
          - text: I heard nothing from backstage. You know now what that is worth.
            when: told(himself.hearing)
        volunteer: false
      carried:
        called: what he took home
        hear:
          - What did you have with you when you left?
          - What were you carrying?
          - Did you take anything out of the building?
          - What was in your bag?
          - Did you leave with anything?
        worth: 3
        volunteer: false
        values:
          violin:
            hear:
              - Did you take the violin?
              - Did you take it?
              - Did you steal it?
              - Are you the thief?
              - You took it, didn't you?
              - Did you smuggle the violin out?
              - Did you do it?
              - Admit it, you stole the violin.
              - Did you have anything to do with it?
            say:
              - I carried the violin out myself, wrapped in my overcoat. I did not steal it. I was
                asked.
            confess:
              - I had more than my tools. I carried the violin out, wrapped in my overcoat. I did
                not steal it. I was asked.
          tools:
            truthful: false
            hear:
              - Did you only have your tools?
              - Was it just your tool roll?
            say:
              - I left with my tool roll and nothing else. It would scarcely hold a recorder.
        secret:
          tell_when: mode == candid or told(violin.whereabouts)
          lie_when: always
          confront:
            evidence: himself.cold
            hear:
              - Why weren't you wearing your coat?
              - Who carries a coat in the pouring rain?
              - What was wrapped in the overcoat?
              - You hid the violin in your coat.
              - You got soaked because your coat was covering something.
              - What was under your coat?
            say:
              - It is a very good overcoat. It kept out every drop.
      weekend:
        hear:
          - What did you do over the weekend?
          - What have you done since Friday?
          - Where were you on Saturday?
          - What about Sunday?
          - Have you been anywhere since?
        say:
          - I spent the weekend in bed, with a hot-water bottle and the cat.
        volunteer: false
        worth: 0
      purpose:
        hear:
          - Do you know why you're here?
          - How did you hear about the theft?
          - Do you understand what this is about?
          - When did you learn it was missing?
          - Do you want a lawyer?
          - When did you hear that it had gone?
          - How did you find out about it?
          - When did you first know the violin was missing?
        say:
          - I am here about the violin. It was all over Saturday's paper. I cannot think that I need
            a solicitor.
        volunteer: false
        worth: 0

  piano:
    called: the piano
    hear:
      - Tell me about the piano.
      - Tell me about your work that day.
      - What else about the tuning?
    facts:
      instrument:
        hear:
          - What kind of piano is it?
          - Is it a good piano?
          - What make is the piano?
          - What state was the piano in?
          - How old is the piano?
        say:
          - A concert grand of 1926. I call her the Duchess. Magnificent in the bass, and spiteful
            at the top.
        worth: 0
      interruption:         # he lets this slip because it seems harmless
        hear:
          - How did the tuning go?
          - Did anything interrupt you?
          - What was the weather like?
          - Do you remember the storm?
          - Did you hear the hail?
          - Any problems while you were working?
          - Were you disturbed at all?
          - What time was the hail?
          - Was the hail loud?
          - How bad was the storm?
          - What did you do when it hailed?
          - Tell me about the storm.
        say:
          - It all went well until the hail. That hall has a glass roof. I was on the very last
            octave, and had to put down my lever and wait.
        worth: 2
      duration:
        hear:
          - How long does it take to tune a piano?
          - How long does a tuning usually take?
          - Is half an hour enough for the job?
          - Are you a fast worker?
          - How long do you normally need?
          - How long did the job take you?
          - How long were you tuning for?
        say:
          - Touching up a concert piano has always taken me half an hour. I am known for it.
          - text: It used to take me half an hour. Lately it is nearer an hour and a half.
            when: told(evening.left)
      method:
        hear:
          - How do you tune a piano?
          - Do you tune by ear?
          - What tools do you use?
          - Do you use an electronic tuner?
          - What's in your tool roll?
        say:
          - A lever, a fork, some felt and two ears. There are gadgets, I believe, for those who
            need them.
          - text: A lever, a fork, and a little needle on my telephone, which I hide under the
              duster.
            when: told(himself.hearing)

  violin:
    called: the violin
    hear:
      - Tell me about the violin.
      - What do you know about the missing instrument?
      - What else about the violin?
    facts:
      maker:
        hear:
          - What kind of violin is it?
          - Who made it?
          - What does the violin look like?
          - How old is the violin?
          - Can you describe the instrument?
          - Describe it for me.
          - What is it like?
          - Would you recognise it?
        say:
          - It was made in Cremona in 1731, and they call it the Linnet. The colour of strong tea,
            and it weighs no more than a loaf.
      owner:
        hear:
          - Who owns the violin?
          - Does it belong to her?
          - Is it on loan?
          - Whose is it?
          - Tell me about the foundation.
        say:
          - The Harcourt Foundation lends it to her. They took it away from the last player over a
            scratch.
        worth: 2
      value:
        hear:
          - How much is it worth?
          - Is it insured?
          - Could a thief sell it?
          - Who would buy it?
          - Did you know it was valuable?
          - Do you know its value?
          - What would it fetch?
        say:
          - Two million, and insured for it, but quite unsaleable. One might as well try to pawn the
            town hall clock.
      touched:
        hear:
          - Have you ever touched the violin?
          - Will we find your fingerprints?
          - Did you handle it?
          - Do you play the violin?
          - Have you held it?
          - Did you touch the violin case?
          - Did you ever pick it up?
          - Did you open the case?
        say:
          - I am a piano man, Detective. Violins are not my department.
          - text: I held it for twenty minutes, and I do not believe I breathed.
            when: told(evening.carried) or told(violin.whereabouts)
        volunteer: false
      case:
        hear:
          - What was the case like?
          - Was the violin case taken too?
          - Where was the case?
          - Was the bow stolen?
          - Was anything else missing?
        say:
          - The case was left on her table, I am told, with the bow still in it. Nothing else had
            gone.
        volunteer: false
      culprit:
        hear:
          - Who do you think took it?
          - Who stole the violin?
          - Do you suspect anyone?
          - Any idea who did it?
          - Who had a motive?
          - What's your theory?
          - Who took it?
          - Who is responsible?
          - Who would want to steal it?
          - Give me a name.
        say:
          - I do not believe there is a thief in that building. These things have a way of turning
            up. By Thursday, I should think.
          - text: Nobody stole it. There were only two frightened people and a bad idea.
            when: told(dressing-room.events) or told(evening.carried)
      thursday:
        hear:
          - Why Thursday?
          - What happens on Thursday?
          - What makes you think it will turn up?
          - How do you know it will come back?
          - When will it be returned?
        say:
          - Thursday is merely a day on which things often turn up. I have always found it so.
          - text: The glue will be dry by Thursday. It was to be found in a broom cupboard.
            when: told(violin.whereabouts)
        volunteer: false
      whereabouts:
        called: where it is
        hear:
          - Where is the violin?
          - Where is it now?
          - Do you know where it's hidden?
          - Where did you take it?
          - Who has the violin?
          - What did you do with it?
          - Tell me where to find it.
          - Is it hidden in the piano?
          - Is it at your house?
          - Have you got it?
          - Where have you put it?
          - Where should we look?
        worth: 5
        volunteer: false
        say:
          - It is at Grace Adeyemi's workshop in Sheep Street, in six small clamps, having a crack
            mended. She is the best restorer in England, and believes the owners sent it. I took it
            there myself.
        secret:
          tell_when: mode == candid or (offered(good-word) and (told(dressing-room.last-seen) or
            told(dressing-room.events) or told(evening.carried)))
          otherwise: {elicit: good-word}

  soloist:
    called: Miss Varga
    hear:
      - Tell me about Ilona Varga.
      - What about the violinist?
      - What else do you know about Ilona?
    facts:
      acquaintance:
        hear:
          - Do you know Ilona Varga?
          - How long have you known her?
          - What is your relationship with the violinist?
          - Are you two close?
          - Had you met her before?
          - How do you know Miss Varga?
          - Are you friends with her?
        say:
          - I tuned her mother's upright when Ilona was six. She used to hand me the felts. She is
            twenty-four now, and still calls me Mr Finch.
      character:
        hear:
          - What is she like?
          - Is she a good player?
          - Does Ilona have money problems?
          - Does she have any enemies?
          - Could she have staged it for the insurance?
          - What do you make of her?
          - Are you fond of her?
        say:
          - She is gifted, honest and terrified, and has no enemy but herself. She would not gain a
            penny. That violin is her whole career.
      rehearsal:
        hear:
          - How was the rehearsal?
          - How did she seem that day?
          - Was she nervous?
          - Was she behaving oddly?
          - What was she wearing?
          - Did you listen to her playing?
          - Did you watch her rehearse?
          - What sort of mood was she in?
        say:
          - She played like an angel and paced like a cat. She was trying out her concert gown,
            which was a good three inches too long.
      since:
        hear:
          - Where is Ilona now?
          - Have you spoken to her since Friday?
          - Has she been in touch?
          - How is she taking it?
          - Has she phoned you?
        say:
          - She is at the Station Hotel, seeing nobody. I am no good on the telephone, so we have
            not spoken.
        volunteer: false

  dressing-room:
    called: the dressing room
    mention: false
    hear:
      - What happened in the dressing room?
      - Tell me what went on in that room.
      - What happened next?
    secret:                 # covers every fact below
      tell_when: mode == candid or told(evening.carried) or (told(evening.left) and (trust >= 1 or
        threatened(charge-danny) or told(himself.hearing)))
      lie_when: not told(evening.left)
    facts:
      last-seen:
        called: when he last saw her
        hear:
          - When did you last see her?
          - When did you last see the violin?
          - Did you see anyone before you left?
          - What did you do after you finished tuning?
          - What did you see while you were still there?
          - Who did you talk to that evening?
          - What happened after the hail?
          - Did you see the violin that day?
          - What did you actually see?
          - Did you talk to her on Friday?
          - Did you set eyes on the violin?
        worth: 3
        values:
          backstage:
            hear:
              - Did you speak to Ilona after the rehearsal?
              - Did you go backstage?
              - Did you go into her dressing room?
              - Did you see her again?
              - Did you have a word with her that evening?
              - Did you set foot in her room?
            say:
              - I passed her dressing room at twenty to seven. She was sitting on the floor with the
                violin, white as paper, and I went in. Ask me what I found, if you must.
            confess:
              - I did see her again. I passed her dressing room at twenty to seven. She was sitting
                on the floor with the violin, white as paper, and I went in. Ask me what I found, if
                you must.
          rehearsal:
            truthful: false
            hear:
              - Was the rehearsal the last you saw of her?
              - Did you stay on the stage the whole time?
            say:
              - I last saw her, and the violin, leaving the platform at five. I spoke to nobody
                after that.
      events:
        hear:
          - What was the matter with her?
          - Why was she on the floor?
          - Why was she so upset?
          - What happened to the violin?
          - Was the violin damaged?
          - Did she drop it?
          - Did she break it?
          - How did it get broken?
          - Was it an accident?
          - What did you see in there?
          - What did you find?
        say:
          - She had trodden on the hem of that wretched gown, and fallen with the violin under her.
            There was a crack down its front as long as my finger.
        worth: 3
      plan:
        hear:
          - Whose idea was it?
          - What did she ask you to do?
          - What did she say to you?
          - What was the plan?
          - Why didn't she just report it?
          - Why pretend it was stolen?
          - Who came up with that?
          - What did you do then?
          - Who else knows?
          - Why would she do such a thing?
          - Why did she want it hidden?
          - Was anyone else in on it?
        say:
          - The Foundation would have taken it from her for good. She begged me to get it mended in
            secret. She meant to plead a migraine, but the manager opened the case first and cried
            thief.
        worth: 2
      motive:
        hear:
          - What was in it for you?
          - Why did you help her?
          - Why are you protecting her?
          - Did she pay you?
          - Why would you take such a risk?
          - Were you paid?
          - Does Ilona know about your hearing?
          - Why did you agree?
          - Did someone give you money?
          - Why did you do it?
        say:
          - Not for money. Last spring I left a top note flat, and she told the conductor that the
            fault was hers. One does not forget a thing like that.
        worth: 2
      silence:
        hear:
          - Why have you said nothing until now?
          - Why didn't you come forward?
          - Why not tell the police?
          - Were you going to let Danny take the fall?
          - Do you regret it?
          - Why did you keep quiet?
        say:
          - I told myself that it would be back in a few days and no harm done. Then you questioned
            Danny, and I was a coward all weekend.
      repair:
        hear:
          - Can anything be done about it?
          - Can it be repaired?
          - How bad is the damage?
          - Who is Grace Adeyemi?
          - Does the restorer know?
          - Will it sound the same?
        say:
          - It is a clean crack. A good restorer can close it so that nobody would see or hear it,
            and I know a very good one, who asks no questions.
        volunteer: false

  stagehand:
    called: Danny
    hear:
      - Tell me about Danny Cole.
      - What about the stagehand?
      - What else do you know about Danny?
    facts:
      character:
        hear:
          - Do you know Danny?
          - What is Danny like?
          - Is the stagehand trustworthy?
          - How well do you know the lad?
          - Do you get on with him?
          - What's your opinion of him?
        say:
          - He is nineteen, and all elbows. He brings me tea unasked, and comes round to the front
            of me to say so.
      guilt:
        hear:
          - Did Danny take it?
          - Do you think Danny is guilty?
          - Could the stagehand have stolen it?
          - How can you be sure he is innocent?
          - Was Danny involved?
          - Is Danny in on it?
          - Is he innocent?
          - Do you think he did it?
        say:
          - That boy had nothing to do with it. I am perfectly certain. Call it an instinct.
          - text: He knew nothing whatever. I have not slept since I heard you had questioned him.
            when: told(dressing-room.events) or told(evening.carried)
        worth: 2
      record:
        hear:
          - Why is Danny suspected?
          - Does he have a criminal record?
          - Has he been in trouble before?
          - Does Danny need money?
          - Why do people blame him?
        say:
          - He borrowed a moped at fifteen, and this town has a long memory and very little else to
            do.
      whereabouts:
        hear:
          - Where was Danny?
          - Did you see Danny that evening?
          - What was the stagehand doing?
          - Did Danny go near the dressing room?
          - When did you last see Danny?
          - Did he have anything with him?
          - What was he carrying?
          - What time did you see him?
          - What was he up to?
        say:
          - He was up in the gallery, setting out chairs.
          - text: He was up in the gallery from five until I left the platform, latterly with
              buckets. I could see him throughout.
            when: told(evening.left)

  hall:
    called: the hall
    hear:
      - Tell me about the Corn Exchange.
      - Describe the building.
      - What else about the hall?
    facts:
      people:
        hear:
          - Who else was there?
          - Who was in the building?
          - Were you alone?
          - How many people were around?
          - Who was working that day?
        say:
          - Miss Varga, young Danny, and Mrs Pryce, the manager. The accompanist went off at five in
            search of a pie.
      layout:
        hear:
          - Where is the dressing room?
          - How far is it from the stage?
          - Could you see the dressing room from the piano?
          - What's the layout backstage?
          - How many exits are there?
          - Is there a rear entrance?
          - Is there another door to the street?
          - How would someone get out unseen?
        say:
          - One corridor runs from the platform to the side door, and the dressing room is halfway
            along it. You cannot see it from the piano.
      keys:
        hear:
          - Who has keys?
          - Do you have a key?
          - Who had access to the room?
          - Who could get into the dressing room?
          - Have you got one yourself?
          - Were you given a key?
        say:
          - Miss Varga had one key and Mrs Pryce the other. I have only the key to the piano.
      lock:
        hear:
          - Was the dressing room locked?
          - Was the lock forced?
          - Did she lock her door?
          - Are the doors kept locked?
          - Any sign of a break-in?
        say:
          - Nobody locks anything at the Corn Exchange, and I gather that nothing was forced.
        volunteer: false
      cameras:
        hear:
          - Are there any cameras?
          - Is there CCTV?
          - What is the security like?
          - Is there an alarm?
          - Was there a guard on the door?
        say:
          - Security consists of one camera in the foyer. It has been pointing at a fern since
            Easter.
      manager:
        hear:
          - Tell me about Mrs Pryce.
          - Who is the manager?
          - Who found the case empty?
          - Who called the police?
          - Could the manager have done it?
        say:
          - Mrs Pryce was in the box office until seven, when she found the case empty and rang you.
            She is honest to the point of rudeness.
      accompanist:
        hear:
          - Who is the accompanist?
          - What about the pianist?
          - Where did the accompanist go?
          - Could the pianist have taken it?
          - Who was playing the piano?
        say:
          - Mr Lindqvist was in the Red Lion from five until seven, before some thirty witnesses.
      concert:
        hear:
          - Did the concert go ahead?
          - Did you stay for the recital?
          - What time was the performance?
          - What was on the programme?
          - Was the show cancelled?
        say:
          - It was to be Brahms at half past seven. I gather it was cancelled. A waste of a
            beautifully tuned piano.
        worth: 0

  himself:
    called: myself
    hear:
      - Tell me about yourself.
      - What's your background?
    mention: false
    facts:
      name:
        hear:
          - What's your name?
          - State your full name, please.
          - Who are you?
          - Are you Mr Finch?
          - May I call you Ambrose?
        say:
          - Ambrose Finch. As in the bird. Mr Finch will do nicely.
        worth: 0
      job:
        hear:
          - What do you do for a living?
          - What's your job?
          - How long have you been a piano tuner?
          - How long have you worked at the hall?
          - Do you enjoy your work?
        say:
          - I have tuned pianos for fifty-one years, and the one at the Corn Exchange for thirty. I
            have never wished to do anything else.
        worth: 0
      cold:
        hear:
          - How are you?
          - Are you feeling all right?
          - That's a nasty cough.
          - How did you catch that cold?
          - Did you get wet on Friday?
          - Are you unwell?
          - Why are you sneezing?
          - Did you get soaked?
          - Were you caught in the rain?
        say:
          - I have a filthy cold, thank you. I was soaked to the skin on Friday, walking through the
            rain with my overcoat under my arm.
        worth: 2
      family:
        hear:
          - Are you married?
          - Do you have a family?
          - Do you live alone?
          - Any children?
          - Where do you live?
          - What's your address?
        say:
          - My wife Edith died six years ago. We had no children. I live at 4 Canal Terrace with a
            cat called Czerny.
        worth: 0
      age:
        hear:
          - How old are you?
          - What's your age?
          - Date of birth?
          - When were you born?
          - Have you thought of retiring?
        say:
          - I am seventy-two, and have no plans to retire. What would I listen to?
        worth: 0
        volunteer: false
      money:
        hear:
          - Do you have any debts?
          - Are you short of money?
          - How much do you earn?
          - How are your finances?
          - Do you gamble?
        say:
          - I earn little, spend less and owe nothing. My one extravagance is marmalade.
        volunteer: false
      record:
        hear:
          - Do you have a criminal record?
          - Have you ever been arrested?
          - Any trouble with the police before?
          - Any convictions?
          - Have you ever stolen anything?
        say:
          - I was once spoken to about a bicycle lamp. That was in 1974.
        volunteer: false
        worth: 0
      pastimes:
        hear:
          - Do you have any hobbies?
          - Do you like music?
          - Who is your favourite composer?
          - Do you play the piano yourself?
          - Tell me about your cat.
          - What's your cat called?
        say:
          - I play Schubert, badly, to the cat. He leaves during the slow movements.
        volunteer: false
        worth: 0
      tea:
        hear:
          - Would you like some tea?
          - Can I get you anything?
          - Coffee?
          - Do you want a glass of water?
          - Do you need a break?
          - Would you like a biscuit?
        say:
          - Tea, if it comes from a pot. Otherwise I shall soldier on.
        volunteer: false
        worth: 0
      nerves:
        hear:
          - You look nervous.
          - Is something making you uneasy?
          - You're very jumpy.
          - What are you afraid of?
          - You seem uncomfortable, Mr Finch.
          - Is something on your mind?
        say:
          - I have never been interviewed by the police. One does not know what to do with one's
            hat.
        volunteer: false
        worth: 0
      candour:
        hear:
          - Are you telling me the truth?
          - Are you hiding something?
          - Is there anything you haven't told me?
          - I don't believe you.
          - Are you sure about that?
          - You're lying.
          - Tell me the truth.
          - Are you shielding somebody?
          - Who is it that you're protecting?
          - Do you have anything to add?
          - What are you keeping from me?
          - Be honest with me.
          - That's not true.
        say:
          - If two of my answers disagree, Detective, you must tell me which.
          - text: I have not told you everything. Not all of it is mine to tell.
            when: told(evening.left) and not told(violin.whereabouts)
          - text: You have the worst of it now.
            when: told(violin.whereabouts)
        volunteer: false
        worth: 0
      hearing:
        called: his own trouble
        hear:
          - Is anything making your work harder?
          - Why did the tuning take so long?
          - Why did you stay so late?
          - Why did you lie about the time?
          - How is your hearing?
          - Are you going deaf?
          - Why does it take you longer now?
          - Why did you lie to me?
          - Can you hear me all right?
          - What were you doing all that time?
          - What kept you there so late?
        say:
          - I am going deaf. The top two octaves have quite gone. I wait until the hall is empty and
            tune them by a needle on my telephone. I have never said that aloud.
        worth: 3
        volunteer: false
        secret:
          tell_when: mode == candid or offered(discretion)
          otherwise: {elicit: discretion}
      doctor:
        hear:
          - Have you seen a doctor?
          - Have you thought about a hearing aid?
          - Can it be treated?
          - Have you had a check-up?
          - Does your doctor know?
        say:
          - I do not trouble doctors. They find things.
          - text: A piano tuner cannot be seen at the hearing clinic. Though I suppose I might try
              the next town.
            when: told(himself.hearing)
        volunteer: false
        worth: 0

offers:
  discretion:
    hear:
      - Your private affairs will stay private.
      - I won't tell your employers.
      - This is off the record.
      - It stays between us.
      - You can trust me to be discreet.
      - Your clients will never hear of it.
      - I'll keep it confidential.
      - It won't go any further.
    elicit:
      - That is a personal matter. Would it have to reach the people who employ me? Can you promise
        that it will not?
    say:
      - That is handsome of you. I shall remember it.
    effect: {trust: +1}
  good-word:
    hear:
      - I'll put in a good word for her.
      - I'll do what I can for Ilona.
      - If it comes back safely, nobody needs to be charged.
      - I will speak to the Foundation on her behalf.
      - Help me and I'll go easy on you both.
      - You won't be in trouble if you cooperate.
      - I can protect her.
      - I'll see that she is treated fairly.
      - No harm will come to you.
      - I promise that nothing will happen to either of you.
      - Cooperate and I'll help you.
      - I'll look after you if you talk.
    elicit:
      - How should I know? But supposing it came back of its own accord, would you promise to go
        gently with whoever was concerned?
      - text: If I tell you, will you speak up for Miss Varga? With the Foundation, and with your
          superiors?
        when: told(dressing-room.last-seen) or told(dressing-room.events) or told(evening.carried)
    say:
      - I shall hold you to that, Detective.
    effect: {trust: +1}

threats:
  charge-danny:
    hear:
      - We are going to charge Danny.
      - Danny will go to prison for this.
      - If you keep quiet, the boy takes the blame.
      - We're arresting the stagehand tonight.
      - Do you want an innocent lad to go to jail?
      - Do you want his arrest on your conscience?
      - Could you live with that on your conscience?
      - Danny's life will be ruined.
    say:
      - You cannot. He is nineteen. Oh, this has gone much too far.
      - text: You know perfectly well that he did nothing.
        when: told(violin.whereabouts)
  arrest:
    hear:
      - I could arrest you.
      - Lying to the police is a crime.
      - I'll charge you with obstruction.
      - We will search your house.
      - Talk, or you'll spend the night in a cell.
      - You're under arrest.
      - I'm placing you under arrest.
      - We can get a warrant.
      - You could go to prison yourself.
    say:
      - Then somebody will have to feed the cat.
      - I have been shouted at by conductors, Detective. You will have to do better.
    effect: {trust: -1}

compliments:
  craft:
    hear:
      - I hear you're the best tuner in the county.
      - That must take great skill.
      - I admire your work.
      - Fifty years is impressive.
      - You're a true craftsman.
      - You clearly love your work.
    say:
      - One does one's best. It is rarely noticed, which is how one knows it was done properly.
    effect: {trust: +1}
  decency:
    hear:
      - You seem like a decent man.
      - You're a loyal friend.
      - I can tell you care about them.
      - You've been very helpful.
      - That was kind of you.
      - Thank you for being honest with me.
    say:
      - I have tried to be of use. It is not always the same as doing right.
    effect: {trust: +1}
  sympathy:
    hear:
      - I'm sorry about your wife.
      - That must be very hard.
      - I'm sorry for your loss.
      - I understand how difficult this is.
      - I hope you feel better soon.
      - Bless you.
      - That must be awful for a tuner.
      - I'm sorry to hear that.
      - I know this isn't easy for you.
      - That must have been a shock.
    say:
      - Thank you. I had not expected kindness from the constabulary.
    effect: {trust: +1}

insults:
  rudeness:
    hear:
      - You're a silly old fool.
      - You're past it.
      - Stop wasting my time.
      - You're a terrible tuner.
      - Shut up, you idiot.
    say:
      - That was a good quarter-tone sharp, Detective.
      - I shall pretend I did not hear that. I have had the practice.
    effect: {trust: -1}

claims:
  suspect:
    hear:
      - You are a suspect.
      - This doesn't look good for you.
      - You had the opportunity.
      - I think you're involved.
      - You were the last one there.
    say:
      - I have never been suspected of anything. It is rather like being asked to dance.
      - text: I quite see how it looks.
        when: told(evening.left)
  at-ease:
    hear:
      - You are not under arrest.
      - This is only an informal chat.
      - Take as long as you need.
      - There's no hurry, try to relax.
      - Nobody is accusing you of anything.
      - We are talking to everyone who was there.
    say:
      - That is a comfort. I shall try to be exact.
  evidence:
    hear:
      - We have evidence against you.
      - Your prints were found in the room.
      - Forensics will tell us what happened.
      - We've got proof.
      - I know more than you think.
    say:
      - Then you will hardly need me, Detective. But do ask your question.
  cleared:
    hear:
      - Danny is in the clear.
      - We'll let Danny go.
      - I know the stagehand is innocent.
      - I'll ring Danny's mother.
      - The boy won't be charged.
    say:
      - Thank heaven. He is a good boy.

goals:
  spare-danny:
    say:
      - I should like you to leave that boy alone.
  keep-working:
    say:
      - I should like to go on tuning pianos for as long as I am let.

proposals:
  fetch:
    when: told(violin.whereabouts)
    hear:
      - Will you take me there?
      - Will you make a statement?
      - Let's go and get it.
      - Would you put that in writing?
      - Come with me.
      - Can you show me where it is?
      - Take me to it.
      - Are you prepared to sign a statement?
    say:
      - Let me take you there, and I shall sign whatever you like, provided that somebody telephones
        Danny's mother first. Is that agreed?
    declined:
      - I do not see that I have anything to add, here or elsewhere.
    accepted:
      - Then I shall get my coat. I believe I shall wear it this time.
    rejected:
      - As you wish. I shall stay here until you have finished with me.

initiative:
  sneeze:                   # these three nudge a player who has missed a clue
    when: turns >= 7 and not told(himself.cold)
    say:
      - Atishoo! I beg your pardon. It is this wretched cold.
  grumble:
    when: turns >= 12 and lied(evening.left) and not told(evening.left)
    say:
      - I keep thinking about Friday's tuning, you know.
    volunteer: piano.interruption
  fidget:
    when: turns >= 22 and lied(evening.left) and told(piano.interruption) and not told(evening.left)
    say:
      - You keep looking at your notes, Detective. Is something the matter with my times?
  relent:
    when: lied(evening.left) and mode == guarded and (trust >= 2 or threatened(charge-danny) or
      told(himself.hearing))
    say:
      - I must correct something.
    volunteer: evening.left
  conscience:
    when: told(evening.left) and not told(dressing-room.events) and (threatened(charge-danny) or
      told(himself.hearing))
    say:
      - I cannot let the boy suffer for my silence.
    volunteer: dressing-room.last-seen
  amends:
    when: told(violin.whereabouts) and not proposed(fetch)
    propose: fetch

grounding:
  repeat_back: never

everyday:
  greeting:
    hear:
      - I'm Detective Inspector Shaw.
      - I'm with the police.
      - Thanks for coming in.
      - Please take a seat.
      - Good morning, Mr Finch.
      - Hello Mr Finch, I'm Sergeant Jones.
    say:
      - Good day, Detective. Would you mind sitting where I can see your face?
  thanks:
    hear:
      - Thank you, Mr Finch.
    say:
      - Not at all.
      - You are most welcome.
  apology:
    say:
      - Think no more of it.
  ack:
    say:
      - Quite.
      - Just so.
      - Indeed.
  pre-closing:
    hear:
      - You're free to go.
      - You can go home now.
      - Don't leave town.
      - We may need to speak to you again.
    say:
      - Is that all? And the boy, will he be... no. Very well.
      - text: Very well. I feel a good deal lighter.
        when: told(violin.whereabouts)
  closing:
    hear:
      - Goodbye, Mr Finch.
    say:
      - Good day, Detective. I am sure it will turn up.
      - text: Good day, Detective. Do hear her play, when it is mended.
        when: told(violin.whereabouts)
  refuse-answer:
    say:
      - I am afraid I cannot help you there.
      - text: I cannot help you there. One would have had to be in the building.
        when: offered(good-word) and not told(evening.left)
      - text: I should need to think better of you, or worse of the alternative, before I answered
          that.
        when: told(evening.left)
      - text: Forgive me. I am not ready to speak of that.
        when: told(evening.left)
  repeat-self:
    say:
      - I repeat myself.
      - As I said.
  asserted-all:
    say:
      - Nothing more comes to mind. You had better ask me something particular.
      - That is all I care to volunteer.
  offtopic:
    say:
      - Is that a usual line of inquiry?
  request-repair:
    say:
      - I did not quite catch that. Would you put it another way?
      - Once more, please, in other words. People mumble so.
      - text: I do not follow you.
        when: compliance == reticent
  request-repair-object:
    say:
      - Forgive me, are we still speaking of {topic}?
  request-repair-attribute:
    say:
      - And what would you like to know about {topic}?
  giveup-repair:
    say:
      - I really could not say. Do ask me something else.
