# A patient for practising history taking. Play before you read: this file gives the story away.
#
# It shows a fact with several true values (medicines.prescribed), a secret that needs both
# confidentiality and empathy (unprescribed.what), and a patient with a question of her own.
# The case is fiction, written for practice. Have a clinician review it before you teach with it.
format: 1
name: Denise Hartley
player: Student
scene: >
  You are a student at a family doctor's surgery. Denise Hartley, 48, has come in because her
  heart keeps racing. Take a full history, find out what is causing it, and agree on what happens
  next. She is chatty, but she has not decided yet how much to tell you.

debrief: {trainee: true}

variables:
  rapport: {start: 0, min: -2, max: 3}

compliance:
  reticent: rapport < 0

topics:
  complaint:
    called: my heart
    hear:
      - Tell me about the palpitations.
      - Tell me more about your heart racing.
      - What else have you noticed about these episodes?
      - Talk me through what's been happening.
    facts:                  # open questions bring these out one at a time, in this order
      reason:
        hear:
          - What brings you in today?
          - How can I help?
          - What seems to be the problem?
          - Why have you come to see the doctor?
          - What's wrong?
          - So what can we do for you this morning?
          - I hear your heart has been racing.
          - What's been going on?
          - Tell me why you're here.
          - What's brought you to the surgery?
          - What's the trouble?
          - What did you want to see us about?
          - The notes say you've had a racing heart.
        say:
          - It's my heart, love. It keeps going like the clappers when I'm doing nothing at all.
          - My heart keeps racing. I can be sat watching telly and it thinks I'm running for a bus.
      feeling:
        hear:
          - What does it feel like?
          - Can you describe the palpitations?
          - Is it a pounding or more of a flutter?
          - What do you mean by racing?
          - Where do you feel it?
          - Describe the sensation for me.
          - What's it like when it happens?
          - Can you put the feeling into words?
        say:
          - It's a hard, fast thumping in the middle of my chest, like a trainer in a tumble dryer.
      onset:
        hear:
          - When did it start?
          - How long has this been going on?
          - Since when?
          - When did you first notice the palpitations?
          - How many weeks have you had this?
          - Did it come on suddenly or gradually?
          - How long have you had that?
        say:
          - It crept up on me about six weeks ago.
          - Six weeks ago, give or take. It came on bit by bit.
        worth: 2
      frequency:
        hear:
          - How often does it happen?
          - How many times a day?
          - Is it there all the time or does it come and go?
          - Do you get it every day?
          - Is it constant?
          - How frequent are the episodes?
          - How regularly do these attacks come?
          - Does it happen most days?
        say:
          - I get a bad spell three or four times a day. It never really settles in between, mind.
      duration:
        hear:
          - How long does each episode last?
          - How long does it go on for each time?
          - Seconds, minutes or hours?
          - When it happens, how long until it stops?
          - How long do they last?
          - How long is a typical attack?
          - Does it pass quickly?
        say:
          - The bad spells last ten or twenty minutes, and then they ease off slowly.
      course:
        hear:
          - Is it getting worse?
          - Has it changed over time?
          - Better or worse since it began?
          - Are the episodes becoming more severe?
          - Has it been the same throughout?
          - Is it happening more than it used to?
        say:
          - It's been a lot worse this last fortnight.
          - text: It's been worse this last fortnight. Since I doubled up, if I'm honest.
            when: told(unprescribed.dose)
      rhythm:
        hear:
          - Is the beat regular or irregular?
          - Can you tap out the rhythm?
          - Does it skip beats?
          - Is it steady?
          - Does your heartbeat ever feel uneven?
          - Any missed or extra beats?
          - Does it feel regular or all over the place?
          - What happened on Sunday?
        say:
          - It's steady as a rule, only fast. But on Sunday it went all over the place for half an
            hour, no rhythm at all. That's when I rang up.
        worth: 3            # a red flag
        volunteer: false    # the student has to ask
      rate:
        hear:
          - How fast does it go?
          - Have you taken your pulse?
          - What's your heart rate?
          - How many beats a minute?
          - Have you measured it with a watch?
        say:
          - My watch says a hundred and ten sitting down, and a hundred and forty in a bad spell. It
            keeps congratulating me on my workout.
      triggers:
        hear:
          - Does anything bring it on?
          - What makes it worse?
          - Any triggers?
          - What are you doing when it happens?
          - Does it come with exercise or at rest?
          - Is it worse at any time of day?
          - What sets it off?
          - Does anything start an episode?
        say:
          - Stairs make it worse, but it doesn't need a reason. I notice it most lying in bed.
      relief:
        hear:
          - Does anything make it better?
          - What helps?
          - Have you tried anything to stop it?
          - What do you do to calm it down?
          - Does resting relieve it?
          - How do you get it to settle?
          - Does anything ease it?
        say:
          - Sitting still takes the edge off. I tried breathing into a paper bag and just felt daft.
      severity:
        hear:
          - How bad is it, from one to ten?
          - How severe is it?
          - How is this affecting your life?
          - Does it stop you doing things?
          - Has it affected your work?
        say:
          - I'd call it a seven out of ten. I've had to sit down twice in the middle of serving
            dinners, and I never sit down.
      before:
        hear:
          - Have you had this before?
          - Has anything like this happened in the past?
          - Is this the first time?
          - Ever had palpitations previously?
          - Have you seen anyone about it already?
        say:
          - I've never had anything like it, and you're the first I've seen about it.
        volunteer: false
      first-time:
        hear:
          - What were you up to when it first happened?
          - Tell me about the very first episode.
          - Where were you the first time it came on?
          - Do you remember how the first one began?
          - Was anything going on the day it began?
        say:
          - The first I noticed, I was in bed doing a word search. Hardly a marathon.
        volunteer: false
        worth: 0
      now:
        hear:
          - Is it happening right now?
          - Is your heart racing at the moment?
          - Can you feel it now?
          - When was the last episode?
          - Have you had it today?
        say:
          - It's trotting along now, but not galloping. The last bad spell was at breakfast.
        volunteer: false

  symptoms:
    called: my other symptoms
    hear:
      - Any other symptoms?
      - Have you noticed anything else unusual?
      - Does anything else come with it?
      - How has your health been otherwise?
      - Any other changes in your body?
    facts:
      heat:
        hear:
          - Have you been feeling hot?
          - Any sweating?
          - Do you feel the heat more than other people?
          - Night sweats or hot flushes?
          - How are you with hot or cold weather?
          - Any heat intolerance?
        say:
          - I'm boiling, all day and all night. I've the windows open and everyone else has their
            coat on.
        worth: 2
      sleep:
        hear:
          - How are you sleeping?
          - Any trouble getting to sleep?
          - Are you tired?
          - How are your energy levels?
          - Does it keep you awake at night?
        say:
          - I get four hours a night. I'm worn out and wide awake at the same time. I cleaned the
            oven at three on Tuesday morning.
      tremor:
        hear:
          - Do your hands shake?
          - Any tremor?
          - Have you been shaky or jittery?
          - Have you noticed any trembling?
          - Are your hands steady?
          - Any shakiness?
        say:
          - My hands have got a shake on them. I can't carry a full ladle.
        worth: 2
        volunteer: false
      weight:
        hear:
          - Has your weight changed?
          - Have you lost any weight?
          - Any weight loss or gain?
          - How much weight have you lost?
          - Are your clothes looser?
          - What do you weigh?
          - How many kilos have you dropped?
          - Have you got thinner?
        say:
          - I've lost a stone in two months, about six kilos. That's not a problem, though. You
            needn't write that down.
        worth: 2
        volunteer: false
      appetite:
        hear:
          - How is your appetite?
          - Are you eating normally?
          - Have you been on a diet?
          - What do you eat in a typical day?
          - Are you hungrier than usual?
          - Have you been skipping meals?
          - Was the weight loss intentional?
          - Have you been trying to slim?
          - Did you mean to lose it?
          - Was that deliberate?
          - Did you do it on purpose?
          - Have you cut down on food?
        say:
          - I'm eating like a horse. Three meals, seconds, and toast at midnight. I'm on no diet.
            They never did a thing for me.
        worth: 2
        volunteer: false
      bowels:
        hear:
          - How are your bowels?
          - Any diarrhoea or constipation?
          - Any change in your stools?
          - Are you going to the toilet more?
          - Any blood in your poo?
        say:
          - I'm going three times a day, and it used to be once. On the loose side, but no blood.
        volunteer: false
      chest-pain:           # a relevant negative is a fact like any other
        hear:
          - Do you have any chest pain?
          - Does it hurt?
          - Any tightness or pressure in your chest?
          - Are you in pain?
          - Does any pain spread to your arm or jaw?
        say:
          - There's no pain and no tightness, not in my chest or anywhere. Just the thumping.
        worth: 2
        volunteer: false
      breath:
        hear:
          - Are you short of breath?
          - Any trouble breathing?
          - Do you get breathless lying flat?
          - Any cough or wheeze?
          - Do you get out of breath on the stairs?
          - Any SOB?
          - Does it leave you breathless?
        say:
          - I'm a bit puffed at the top of the stairs. I don't cough or wheeze, and I can lie flat.
        volunteer: false
      fainting:
        hear:
          - Have you fainted?
          - Any dizziness?
          - Do you feel light-headed when it happens?
          - Have you ever blacked out or collapsed?
          - Did you lose consciousness?
          - Have you passed out?
          - Do you ever feel faint?
        say:
          - I've never fainted. I went a bit swimmy on Sunday, but I stayed on my feet.
        worth: 2
        volunteer: false
      ankles:
        hear:
          - Are your ankles swollen?
          - Any swelling in your legs?
          - Any pain in your calves?
          - Have your feet been puffy?
          - Have you ever had a blood clot?
        say:
          - My legs are fine. No swelling, no clots. Best ankles in the family.
        volunteer: false
      neck:
        hear:
          - Any swelling in your neck?
          - Have you noticed a lump in your throat?
          - Is your neck tender?
          - Any trouble swallowing?
          - Do you have a goitre?
        say:
          - There's no lump in my neck, and it isn't sore. I swallow all too well.
        worth: 2
        volunteer: false
      eyes:
        hear:
          - Any problems with your eyes?
          - Has your vision changed?
          - Are your eyes bulging or gritty?
          - Any double vision?
          - Is your eyesight okay?
        say:
          - My eyes look the same as ever, and they work the same too.
        volunteer: false
      fever:
        hear:
          - Have you had a fever?
          - Any recent infections?
          - Have you had a cold or flu lately?
          - Any temperature or chills?
          - Have you been ill recently?
          - Any coughs or colds going round?
        say:
          - I've not had so much as a sniffle, and the thermometer says normal.
        volunteer: false
      periods:
        hear:
          - How are your periods?
          - When was your last period?
          - Could you be pregnant?
          - Have you been through the menopause?
          - Do you use contraception?
          - Are you on the pill or HRT?
        say:
          - My periods have gone lighter. The last was three weeks ago. And I'm not pregnant, unless
            it's a miracle.
        volunteer: false
      head:
        hear:
          - Any headaches?
          - Any numbness or weakness?
          - Have you had slurred speech?
          - Do you get migraines?
          - Any pins and needles?
        say:
          - I've had no headaches, nothing numb, and nothing wrong with my speech, as you can tell.
        volunteer: false
      stomach:
        hear:
          - Any nausea or vomiting?
          - Do you feel sick?
          - Any tummy pain?
          - Any problems passing urine?
          - How are your waterworks?
        say:
          - I've not felt sick or been sick. My tummy doesn't hurt and the waterworks are fine.
        volunteer: false
      skin:
        hear:
          - Any rashes?
          - Has your skin changed?
          - Are you losing hair?
          - Any itching?
          - What about your hair and nails?
        say:
          - My skin's clear, only clammy. There's more hair in the brush than there was.
        volunteer: false
      muscles:
        hear:
          - Any aches in your muscles or joints?
          - Do your legs feel weak?
          - Any trouble getting out of a chair?
          - Any joint pain?
          - Do you get cramps?
        say:
          - Nothing aches, but my thighs have gone feeble. I have to push myself up out of the bath.
        volunteer: false
      bleeding:
        hear:
          - Have you had any bleeding?
          - Have you ever been anaemic?
          - Do you bruise easily?
          - Has anyone said you look pale?
          - Is your iron low?
        say:
          - I've had no bleeding or bruising, and I've never been anaemic.
        volunteer: false
      thirst:
        hear:
          - Are you more thirsty than usual?
          - Are you drinking a lot of water?
          - Is your mouth dry?
          - Do you get up to wee at night?
          - Are you getting enough fluids?
        say:
          - I'm no thirstier than you'd expect with all this sweating, and I'm not up to the loo at
            night.
        volunteer: false
      mood:
        hear:
          - How is your mood?
          - Do you feel anxious?
          - Have you been feeling low or depressed?
          - Any panic attacks?
          - Have you been irritable?
          - Any thoughts of harming yourself?
        say:
          - I'm jumpy and snappy, which isn't me. I shouted at a tray. I'm not low, though, and I'd
            never want to harm myself.
      body:
        hear:
          - How do you feel about your body?
          - Are you happy with how you look?
          - Have you ever had an eating disorder?
          - Do you make yourself sick or use laxatives?
          - Do you ever binge on food?
        say:
          - I've never starved myself, made myself sick or used laxatives. I just don't look in shop
            windows.
        volunteer: false
        worth: 2

  history:
    called: my medical history
    hear:
      - Tell me about your medical history.
      - What is your past medical history?
      - Anything else in your health record?
    facts:
      conditions:
        hear:
          - Do you have any medical conditions?
          - Any long-term illnesses?
          - Do you see the doctor for anything else?
          - Any diabetes or high blood pressure?
          - Have you ever had heart trouble?
          - How is your asthma?
          - Is your cholesterol high?
        say:
          - I've had asthma since I was small, and it behaves itself. Heart, sugar and blood
            pressure have always been fine.
        worth: 2
      operations:
        hear:
          - Have you had any operations?
          - Any surgery in the past?
          - Have you ever been in hospital?
          - Any hospital admissions?
          - Ever been under anaesthetic?
        say:
          - I had my gallbladder out at forty. That and having Chloe are my only times in hospital.
      thyroid:
        hear:
          - Have you ever had thyroid problems?
          - Has your thyroid been checked?
          - Does thyroid disease run in the family?
          - Could it be an overactive thyroid?
          - Any recent blood tests?
        say:
          - I had my thyroid tested last year and it was normal. Nobody in the family has it. Well,
            no person. Why do you ask?
          - text: My own thyroid tested normal last year. It's only Biscuit who has the trouble.
            when: told(unprescribed.what)
        volunteer: false
      family:
        hear:
          - Does anything run in your family?
          - Any family history of heart disease?
          - Are your parents alive and well?
          - Has anyone in the family died suddenly?
          - What happened to your father?
          - Do any relatives have health problems?
          - How old was your dad when he died?
          - What age was he?
          - What did he die of?
          - How is your mother?
        say:
          - Dad had an uneven heartbeat, and died of a stroke at sixty-one. Mum's seventy-six and
            will bury us all. Nobody's dropped dead young.
        worth: 2
      siblings:
        hear:
          - Do you have brothers or sisters?
          - Any siblings?
          - Are you an only child?
          - Is your brother healthy?
          - What about your sister?
        say:
          - I've one brother, Gary. There's nothing wrong with him that a job wouldn't cure.
        volunteer: false
        worth: 0
      vaccinations:
        hear:
          - Are your vaccinations up to date?
          - Have you had your jabs?
          - Did you get the flu vaccine?
          - Are you up to date with screening?
          - Any immunisations?
        say:
          - I'm up to date with all my jabs and screening. If they send a letter, I turn up.
        volunteer: false
        worth: 0

  medicines:
    called: my medicines
    hear:
      - Tell me about your medicines.
      - Let's go through your drug history.
    facts:
      prescribed:
        hear:
          - Do you take any medication?
          - What medicines are you on?
          - Any regular prescriptions?
          - What has the doctor prescribed you?
          - Are you on any meds?
          - Which tablets do you take regularly?
          - Are you on any tablets?
        worth: 2
        values:             # all three are true, so she lists them all
          preventer:
            hear:
              - Do you use a steroid inhaler?
              - Do you have a preventer?
              - Are you on beclometasone?
            say:
              - I have a brown inhaler, beclometasone, two puffs morning and night.
          reliever:
            hear:
              - Do you use a blue inhaler?
              - How often do you need your salbutamol?
              - Have you been using your reliever inhaler more?
            say:
              - The blue inhaler, salbutamol, I only need about once a month.
          omeprazole:
            hear:
              - Do you take anything for heartburn?
              - Are you on omeprazole?
              - Any antacids?
            say:
              - I take twenty milligrams of omeprazole for heartburn. That's all I get from the
                doctor.
      adherence:
        hear:
          - Do you take them as prescribed?
          - Do you ever miss a dose?
          - Any side effects from your prescriptions?
          - Have your prescriptions changed recently?
          - Do you remember to take your medication?
        say:
          - What the doctor gives me, I take just as it says on the label. None of it has changed in
            years.
        volunteer: false
      allergies:
        hear:
          - Do you have any allergies?
          - Are you allergic to any medicines?
          - Any drug reactions?
          - What happens when you take penicillin?
          - Allergies?
        say:
          - Penicillin brings me out in hives from head to foot. That's my only allergy.
        worth: 2

  # The secret and its follow-ups share a topic, so that "go on" and "how many?" find them.
  # `mention: false` keeps her from ever naming it in a repair.
  unprescribed:
    called: all that
    mention: false
    hear:
      - Tell me the whole story.
      - Tell me more about taking those tablets.
    facts:
      what:
        called: anything not prescribed
        hear:
          - Do you take anything that isn't prescribed?
          - Anything over the counter, or any supplements or herbal remedies?
          - Are you taking anything to lose weight?
          - Have you used diet pills, or bought medicines online?
          - Are you taking any other tablets?
          - Is there something you're not telling me?
          - Have you been taking your dog's tablets?
          - What have you been taking?
          - How did you lose the weight?
          - What did you want to tell me?
          - Any vitamins, or things from the pharmacy?
          - How have you managed to lose so much?
          - Which tablets do you mean?
          - What's the name of those tablets?
          - What are they?
          - What is in those pills?
          - I need you to be honest about what you take.
          - I can only help if you tell me everything.
          - Are you keeping something back?
        say:
          - I've been taking the dog's thyroid tablets. Levothyroxine. The weight fell off him, and
            I stood there with the bottle and thought, why should he have all the luck? Forty-eight
            years old, and I'm pinching off a dog.
        worth: 5
        volunteer: false
        secret:
          # These stay true once true, so a clumsy student can always make up for it.
          tell_when: offered(confidentiality) and (offered(no-judgement) or complimented(empathy) or
            complimented(courage))
          otherwise: {elicit: confidentiality}
      dose:
        hear:
          - What dose?
          - How much have you been taking?
          - How many tablets a day?
          - What strength are the pills?
          - How much levothyroxine do you take?
          - Have you increased the dose?
          - How many a day?
        say:
          - They're two hundred micrograms each. I started on one a day, and a fortnight ago I went
            up to two. I had this morning's with my cornflakes.
        worth: 3
        secret: {tell_when: told(unprescribed.what)}
      since:
        hear:
          - When did that habit begin?
          - How long have you been taking them?
          - When did you start the tablets?
          - When did you first take the thyroxine?
          - For how many weeks have you been on those pills?
          - Did the symptoms begin after you started them?
          - For how long have you been doing this?
          - When did you start?
        say:
          - I started nine weeks ago, the night of the first dress fitting. Three weeks before my
            heart kicked off. I can add up, I just didn't want to.
        worth: 2
        secret: {tell_when: told(unprescribed.what)}
      why:
        hear:
          - What made you do it?
          - Why did you start taking them?
          - Why did you want to lose weight?
          - What led you to try the tablets?
          - Why does being thinner matter so much?
        say:
          - The zip wouldn't close. And when Keith left he said I'd let myself go. I wanted to walk
            into that church and have him be wrong, just for one afternoon.
        worth: 2
        secret: {tell_when: told(unprescribed.what)}
      supply:
        hear:
          - How did you manage it?
          - Where do you get them from?
          - Does the vet know?
          - Is the dog still getting his tablets?
          - How do you get enough pills?
          - Does anyone else know you take them?
          - Does Chloe know about this?
          - Does Keith know about it?
          - Does your family know?
          - Did you buy them?
        say:
          - I told the vet I'd dropped a bottle down the sink. Twice. Nobody knows. And Biscuit has
            never missed a dose, I want that written down.
        secret: {tell_when: told(unprescribed.what)}

  life:
    called: my home life
    hear:
      - Tell me about yourself.
      - How are things at home?
      - Tell me about your social history.
      - What's going on in your life?
    facts:
      home:
        hear:
          - Who do you live with?
          - Do you live alone?
          - Are you married?
          - Do you have a partner?
          - Who's at home with you?
          - Who is Keith?
        say:
          - It's just me and Biscuit, the dog. My husband Keith left two years ago, for a woman who
            does spin classes.
      children:
        hear:
          - Do you have children?
          - Any kids?
          - Tell me about your family.
          - Tell me about your daughter.
          - Who is Chloe?
          - Is there anyone who supports you?
        say:
          - I've one daughter, Chloe. She rings every night, and she's getting married in five
            weeks.
      wedding:
        hear:
          - Are you under any stress?
          - Has anything changed in your life recently?
          - Tell me about the wedding.
          - Are you looking forward to the big day?
          - Anything stressful going on?
          - When is your daughter getting married?
          - Tell me about the dress.
          - Why a smaller dress size?
          - Is anything getting on top of you?
        say:
          - There's Chloe's wedding, five weeks on Saturday. Keith's bringing her, the new one. I've
            bought a dress two sizes down, and I am getting into it.
        worth: 2
      dog:                  # the fair clue: open to anyone who takes an interest
        hear:
          - Do you have any pets?
          - Tell me about your dog.
          - Who is Biscuit?
          - What kind of dog is he?
          - Is your dog healthy?
          - What is wrong with the dog?
        say:
          - Biscuit's my Labrador. He was the shape of a sofa until the vet put him on tablets for
            his glands. You should see his waist now.
      dog-tablets:
        hear:
          - What tablets is the dog on?
          - What did the vet give him?
          - What's wrong with his glands?
          - What medication does Biscuit take?
          - How did the dog lose weight?
        say:
          - The vet said his thyroid was slow, so he's on thyroid tablets. Little white ones. No
            taste to them at all. I'd imagine.
          - text: He's on levothyroxine, for a slow thyroid. In his case it's meant.
            when: told(unprescribed.what)
        volunteer: false
        worth: 2
      job:
        hear:
          - What do you do for a living?
          - Do you work?
          - What's your job?
          - Occupation?
          - How is work going?
        say:
          - I'm head cook at a primary school. Two hundred and twelve dinners a day, and every one a
            critic.
      job-strain:
        hear:
          - Is your job stressful?
          - Is there a lot of pressure at work?
          - Do you enjoy the job?
          - Is that hard work?
          - Do you find it a strain?
        say:
          - Work's noisy, but I've done it nineteen years and it's never bothered me. It's not the
            job.
        volunteer: false
        worth: 0
      smoking:
        hear:
          - Do you smoke?
          - Have you ever smoked?
          - How many cigarettes a day?
          - Do you vape?
          - Any tobacco?
        say:
          - I gave up smoking at twenty-two, when I was expecting. It was only five a day, for four
            years.
        volunteer: false
      alcohol:
        hear:
          - Do you drink alcohol?
          - How much do you drink?
          - How many units a week?
          - Any wine or beer?
          - Do you ever binge drink?
        say:
          - Two glasses of wine on a Friday, and that's my week.
        volunteer: false
      caffeine:
        hear:
          - How much coffee do you drink?
          - Do you have much caffeine?
          - Any energy drinks?
          - How many cups of tea a day?
          - Tea or coffee?
        say:
          - Three teas a day and no coffee. I went over to decaf a month ago, and it made not a bit
            of difference.
        volunteer: false
      drugs:
        hear:
          - Do you use recreational drugs?
          - Any street drugs?
          - Have you ever taken cocaine or amphetamines?
          - Do you use cannabis?
          - Anything illegal?
        say:
          - I've never touched street drugs, love. I wouldn't know who to ask.
        volunteer: false
      exercise:
        hear:
          - Do you exercise?
          - How active are you?
          - Do you go to the gym?
          - What do you do in your spare time?
          - Any hobbies?
        say:
          - I walk the dog round the park and I do the pub quiz. Same as I always have.
        volunteer: false
      friends:
        hear:
          - Who is Pauline?
          - Do you have friends nearby?
          - Do you get out and see people?
          - Who do you talk to?
          - Are you lonely?
        say:
          - There's Pauline, from the quiz team. She's had everything, so she's as good as a doctor.
        volunteer: false
        worth: 0
      travel:
        hear:
          - Have you travelled recently?
          - Been abroad?
          - Any long flights?
          - Have you been on holiday?
          - Any foreign travel?
        say:
          - I've not been further than Whitby in three years.
        volunteer: false
        worth: 0
      driving:
        hear:
          - Do you drive?
          - Do you have a car?
          - Has it happened while driving?
          - Do you operate machinery?
          - How do you get to work?
        say:
          - I don't drive, I walk everywhere. The only machinery I work is a potato peeler.
        volunteer: false
        worth: 0

  views:
    called: my worries
    hear:
      - How do you see all this?
      - What are your thoughts about it all?
    facts:
      ideas:
        hear:
          - What do you think is causing it?
          - Any idea what it might be?
          - What do you put it down to?
          - Do you have a theory?
          - Why do you think this is happening?
          - What do you reckon it is?
        say:
          - It'll be the change, won't it? Or wedding nerves. It's bound to be one of those.
          - text: It's the tablets, isn't it? I've known for weeks, really.
            when: told(unprescribed.what)
        worth: 2
      concerns:
        hear:
          - Is anything worrying you?
          - What are you most concerned about?
          - What are you afraid of?
          - Any particular fears?
          - You seem worried.
        say:
          - I don't want to go like Dad did. Not before the wedding. Not after it either, come to
            that.
          - text: I lie there listening to it and I think, this is how Dad went. And I think it
              might be my own stupid fault.
            when: rapport >= 1
        worth: 2
      expectations:
        hear:
          - What were you hoping we could do today?
          - What do you expect from this visit?
          - What would you like the doctor to do?
          - Were you hoping for any particular treatment?
          - What do you want?
        say:
          - My friend Pauline has beta blockers. I thought I could have some of those, and not
            bother with blood tests.
          - text: I came for beta blockers, so I could carry on. Now I just want to be well enough
              to dance at the wedding.
            when: told(unprescribed.what)
        worth: 2
      questions:
        hear:
          - Do you have any questions for me?
          - Is there anything you'd like to ask?
          - Is there anything else you want to mention?
          - Have I missed anything?
          - Anything you'd like to add?
        say:
          - Only, if a person had been a bit silly, would it have to go in her notes? I'm asking for
            Pauline.
          - text: Only whether I'll be fit to dance in five weeks. You've had everything else out of
              me.
            when: told(unprescribed.what)
        volunteer: false
        worth: 0

  herself:
    called: myself
    mention: false
    facts:                  # everybody asks these, so they earn no points
      name:
        hear:
          - What's your name?
          - Can you confirm your full name?
          - Who am I speaking to?
          - What should I call you?
          - Are you Mrs Hartley?
          - May I call you Denise?
        say:
          - Denise Hartley. Call me Denise, love. I'm only Mrs Hartley to the under-elevens.
        worth: 0
      age:
        hear:
          - How old are you?
          - What's your date of birth?
          - Your age, please?
          - When were you born?
          - When is your birthday?
        say:
          - I'm forty-eight. Forty-nine on the ninth of November, if I'm spared.
        worth: 0
      identity:
        hear:
          - Can you confirm your name and date of birth?
          - Name and age, please.
          - Could I check your name and how old you are?
          - Can I just check your details?
          - Full name and DOB?
        say:
          - Denise Hartley, forty-eight, ninth of November.
        worth: 0
      today:
        hear:
          - How are you?
          - How are you feeling today?
          - How's it going?
          - Are you comfortable?
          - Are you all right?
          - Would you like some water?
        say:
          - Oh, mustn't grumble. Is it warm in here, or is it me?
          - text: Mortified. But better for having said it.
            when: told(unprescribed.what)
        worth: 0
      journey:
        hear:
          - Did you get here okay?
          - Nice weather today.
          - Where do you live?
          - Have you been waiting long?
          - Where are you from?
          - Miserable weather, isn't it?
          - Did you find somewhere to park?
        say:
          - I'm only from Alma Street, so I walked. They tell me it's chilly out. I wouldn't know.
        worth: 0

offers:
  confidentiality:
    hear:
      - Everything you tell me is confidential.
      - This stays between you and your medical team.
      - I won't tell your family.
      - Nobody outside the surgery will know.
      - Whatever you say stays in this room.
      - Your records are private.
      - I won't tell anyone.
      - It's just between us.
      - Chloe won't hear it from us.
      - What you say to me is kept in confidence.
      - I won't pass it on to your daughter.
    elicit:
      - That depends. Chloe's best friend works on your front desk. Does what I say in here stay
        private?
      - Before I answer that, can you promise it won't get back to my daughter?
    say:
      - Just you and the doctor, then. Right. That helps.
    effect: {rapport: +1}
  no-judgement:
    hear:
      - I'm not here to judge you.
      - I won't think any less of you.
      - There's nothing to be ashamed of.
      - You can tell me anything, I only want to help.
      - I won't laugh.
      - You're not stupid.
      - This is a safe place, take your time.
      - No need to be embarrassed.
      - I don't think you're silly.
      - Lots of people make mistakes like this.
      - Why would I think that?
      - I'm only here to help.
      - You can be open with me.
      - Nobody is going to tell you off.
    say:
      - You've a kind face. I hope it stays like that.
      - text: Thank you, love. I've been judging myself enough for the both of us.
        when: told(unprescribed.what)
    effect: {rapport: +1}

compliments:
  empathy:
    hear:
      - That sounds really frightening.
      - That must be hard for you.
      - I can see this is upsetting.
      - I'm sorry you're going through this.
      - It's understandable to feel that way.
      - You've had a lot to cope with.
      - I'm so sorry about your dad.
      - I'm sorry to hear that.
      - That must have been scary.
      - What an unkind thing for him to say.
      - Keith sounds horrible.
      - That's very understandable.
      - Poor you, that sounds exhausting.
      - No wonder you're upset.
    say:
      - It's not been easy. It's usually me that asks if everyone's all right.
      - Don't be nice to me, love, I'll start crying.
    effect: {rapport: +1}
  courage:
    hear:
      - You did the right thing by coming in.
      - I'm glad you came to see us.
      - That was brave of you.
      - Thank you for being so honest.
      - It takes courage to talk about this.
    say:
      - I nearly turned round at the door. I'm glad I didn't.
    effect: {rapport: +1}
  congratulations:
    hear:
      - Congratulations!
      - How lovely, you must be proud.
      - That's wonderful news.
      - You look great.
      - How exciting!
      - You don't need to lose any weight.
    say:
      - Ah, thank you, love. That's made my morning.

insults:
  blame:
    hear:
      - That was a stupid thing to do.
      - You should know better.
      - You're wasting my time.
      - It's your own fault.
      - You're fat.
      - You're a liar.
      - Shut up, you idiot.
    say:
      - I've had better manners from six-year-olds.
      - Well. I'll know to keep my mouth shut, won't I?
    effect: {rapport: -2}

claims:
  tests:
    hear:
      - We should do an ECG and some blood tests.
      - I'd like to run some tests.
      - We'll check your thyroid levels.
      - You need a heart tracing today.
      - I'll ask the doctor to see you.
      - May I examine you?
      - I'm going to take your pulse and blood pressure.
      - I'll fetch the GP.
      - We'll take some blood and see what it shows.
      - I'd like to examine you now.
      - I'll talk to my supervisor about you.
    say:
      - Do what you have to. Would a blood test show, you know, everything?
      - text: Wire me up and take what you like. I've nothing left to hide.
        when: told(unprescribed.what)
  stop:
    hear:
      - You should stop anything that isn't prescribed.
      - You need to stop taking those tablets.
      - Please don't take any more.
      - The tablets are probably causing your symptoms.
      - Too much thyroid hormone is dangerous for your heart.
      - I think you should come off the levothyroxine.
      - Those pills are what is making your heart race.
      - It's the medication that is doing this.
      - I think your thyroid level is too high.
      - I want you to stop them from today.
      - I believe the tablets are to blame.
    say:
      - I never said I was taking anything I shouldn't.
      - text: I know. I think I only needed somebody to say it out loud.
        when: told(unprescribed.what)
  safety-net:
    hear:
      - If you get chest pain or faint, call an ambulance.
      - Come back straight away if it gets worse.
      - Ring 999 if you collapse.
      - Go to hospital if it turns irregular again.
      - We'll see you again next week.
      - Let's review you in a fortnight.
      - Get urgent help if it won't settle.
    say:
      - Any pain, any fainting or another do like Sunday, and I ring for help. I'll put it on the
        fridge.
  support:
    hear:
      - We can help you lose weight safely.
      - Would you like someone to talk to?
      - I can refer you to a counsellor.
      - Would you like to see a dietitian?
      - There's support available for how you feel about yourself.
    say:
      - I might, you know. I've only had the dog to talk to, and he agrees with everything.
  beta-blockers:
    hear:
      - Beta blockers can be risky with asthma.
      - We can't just give you beta blockers.
      - I can't prescribe anything yet.
      - We need to find the cause before we treat it.
      - Propranolol may not be safe for you.
    say:
      - Pauline never mentioned that. Then again, Pauline's a florist.
  summary:
    hear:
      - Let me summarise what you've told me.
      - So to recap, you've had palpitations for six weeks.
      - Let me check I've got this right.
      - In summary, your heart races and you've lost weight.
      - I'll just go over what we have so far.
    say:
      - You've been listening, I'll give you that.
  understood:
    hear:
      - Does that make sense?
      - Do you understand?
      - Is that clear?
      - Are you happy with that?
      - Does that sound all right?
    say:
      - I'm with you so far, love.
  reassurance:
    hear:
      - Try not to worry.
      - We'll get to the bottom of this.
      - We'll look after you.
      - It's going to be okay.
      - We can help you with this.
    say:
      - I hope so, love. I've a hat on order.

questions:
  damage:
    say:
      - Tell me straight. Have I done my heart some harm?
    answers:
      "yes":
        say:
          - Oh, God. Well, you'd best find out how much.
      "no":
        say:
          - You can't know that without looking, love. But it's nice of you.
      unsure:
        hear:
          - I don't know yet.
          - It's too early to say.
          - We can't be sure until we have the results.
          - Possibly, but it's usually reversible.
          - Most people recover fully.
          - I can't say until we've done the tests.
          - Probably nothing permanent, but we should check.
        say:
          - That's honest. I'll take honest.
        effect: {rapport: +1}

proposals:
  hand-over:
    when: told(unprescribed.what)
    hear:
      - Can we agree on a plan?
      - Will you hand the bottle over?
      - What will you do now?
      - Are you willing to give them up?
      - Shall we decide what happens next?
    say:
      - The spare bottle's in my handbag. Suppose I give it to you, and stay for whatever tests the
        doctor wants today. Will that do?
    declined:
      - You're the medical one, love. Find out what it is first.
    accepted:
      - There. Take it, before I change my mind. I'll have the dress let out, and Keith can look at
        whatever he likes.
    rejected:
      - Well, you have a word with the doctor, and I'll do as I'm told.

initiative:                 # each happens once, when its condition first holds
  hint:
    when: turns >= 22 and not asked(unprescribed.what)
    say:
      - When you lot ask about tablets, you only mean ones from the doctor, don't you? No reason.
  ready:
    when: asked(unprescribed.what) and offered(confidentiality) and (offered(no-judgement) or
      complimented(empathy) or complimented(courage))
    say:
      - Go on, then. You asked what else I take.
    volunteer: unprescribed.what
  frightened:
    when: told(unprescribed.dose)
    ask: damage
  resolve:
    when: told(unprescribed.what) and claimed(stop) and not proposed(hand-over)
    propose: hand-over

grounding:
  repeat_back: never

everyday:
  greeting:
    hear:
      - Hello, I'm a medical student.
      - I'm one of the student doctors here.
      - Is it okay if I take your history?
      - Please have a seat.
      - Hello, Denise.
      - Good morning, Mrs Hartley.
    say:
      - Hello, love. Ask away. You don't mind if I take my cardigan off?
      - Hello. Everyone has to learn on somebody, so it may as well be me.
  thanks:
    hear:
      - Thanks, Denise.
      - Thank you, Mrs Hartley.
    say:
      - You're all right, love.
      - No bother.
  apology:
    say:
      - That's all right, love.
      - text: Well. We'll say no more about it.
        when: compliance == reticent
  ack:
    say:
      - Mm.
      - Right you are.
      - That's the size of it.
  pre-closing:
    say:
      - Is that it? Only I thought you might ask about... no. Never mind.
      - text: Right you are. That wasn't as bad as I'd thought.
        when: told(unprescribed.what)
  closing:
    hear:
      - Goodbye, Denise.
      - Bye, Mrs Hartley.
    say:
      - Ta-ra, love. I expect it's nothing.
      - text: Ta-ra, love. You'll make a good doctor. I'll save you some cake.
        when: told(unprescribed.what)
  refuse-answer:
    say:
      - I don't know what you mean, love.
      - I'd sooner not go into that.
      - text: I want to say. Only you'll think I'm such a stupid woman.
        when: asked(unprescribed.what) and offered(confidentiality) and not told(unprescribed.what)
  repeat-self:
    say:
      - Like I said.
      - Same as I told you, love.
  asserted-all:
    say:
      - That's all that comes to mind. Ask me something particular.
      - I can't think what else, unless you ask me.
  offtopic:
    say:
      - I don't think that's what I came in for, love.
  request-repair:
    say:
      - You've lost me, love. Say it another way?
      - In plain English, love?
      - text: I don't follow.
        when: compliance == reticent
  request-repair-object:
    say:
      - Sorry, love, are we still on {topic}?
  request-repair-attribute:
    say:
      - Go on, then. What about {topic}?
  giveup-repair:
    say:
      - I couldn't tell you, love. Try me on something else.
