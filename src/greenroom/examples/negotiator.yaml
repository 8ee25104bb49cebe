# A seller to bargain with. Play before you read: this file gives the story away.
#
# It shows a position (her price), the interests behind it, a bluff, a proposal that improves, and
# two endings. The price falls one step for each of three worries that the player answers with
# a promise, and one more for the oven. The player's budget takes three of the four steps.
format: 1
name: Zofia Wrona
player: Buyer
scene: >
  You buy shops for Daybreak, a chain of cafés, and you want Wrona's Bakery on the harbour. Its
  owner is asking £480,000. You may pay £400,000 at most, but you are free to promise other
  terms. Haggling alone will not move her. Find out what she really cares about, and shake hands on
  a price before she loses patience.

debrief: {trainee: true}

variables:
  price: {start: 480, min: 360, max: 480}   # in thousands
  patience: {start: 4, min: 0, max: 4}
  warmth: {start: 0, min: 0, max: 2}

compliance:
  reticent: patience <= 2

topics:
  business:
    called: the business
    hear:
      - Tell me about the bakery.
      - What else should I know about the shop?
    facts:
      history:
        hear:
          - How long have you had the bakery?
          - When did you open?
          - How did it all start?
          - Who founded the business?
          - What's the history of this place?
          - How long have you been here?
          - Who set it up?
          - How old is the bakery?
        say:
          - Marek and I opened in 1988, with one mixer and eleven words of English. Six of them were
            kinds of bread.
      turnover:
        hear:
          - What is your turnover?
          - How much do you take in a year?
          - What are your annual sales?
          - What's the revenue?
          - Can I see the accounts?
          - Is the business growing?
          - What are the takings?
          - May I look at the books?
        say:
          - We take four hundred and ten thousand a year. The books are in that drawer, and they are
            cleaner than your car.
      profit:
        hear:
          - Is the bakery profitable?
          - How much profit do you make?
          - What are your margins?
          - What's left after costs?
          - Does it make money?
          - How is business?
          - How is trade these days?
          - Is the shop doing well?
        say:
          - I clear fifty-five thousand. It was seventy, before butter became jewellery.
        worth: 2
      customers:
        hear:
          - Who are your customers?
          - How busy does it get?
          - Do you have many regulars?
          - What's the footfall?
          - Is the trade seasonal?
        say:
          - Three hundred people a day, double in August. Fishermen at six, mothers at nine, and at
            four the ones who want it half price.
      products:
        hear:
          - What do you sell?
          - What's your best seller?
          - What do you bake?
          - What would you recommend?
          - Do you serve coffee and cakes?
          - Do you do anything gluten free?
        say:
          - Rye, poppy-seed cake, and doughnuts with plum. The rye pays the bills. Coffee I leave to
            people like you.
      contracts:
        hear:
          - Do you have wholesale contracts?
          - Do you supply restaurants?
          - Who are your suppliers?
          - Where do you get your flour?
          - Do you deliver?
          - Do you sell to hotels?
        say:
          - I bake for two hotels and the ferry, and I buy from one mill. All on a handshake, and
            none has been broken.
      hours:
        hear:
          - What are your opening hours?
          - When do you start in the morning?
          - Are you open on Sundays?
          - What time do you close?
          - How many hours do you work?
        say:
          - Ovens at three, doors at six, closed at five. On Sunday God rests and I do the invoices.
        worth: 0
      debts:
        hear:
          - Do you have any debts?
          - Is there a mortgage?
          - Any loans outstanding?
          - Do you owe anyone money?
          - Any lawsuits or unpaid tax?
        say:
          - I owe nothing to anybody. You will not get it cheap that way.
        volunteer: false
      competition:
        hear:
          - Who are your competitors?
          - Are there other bakeries in town?
          - Does the supermarket hurt your trade?
          - Is there much competition?
          - What about other cafés nearby?
        say:
          - The supermarket sells something in a bag. I do not call it competition, and I do not
            call it bread.
        volunteer: false
      recipes:
        hear:
          - Are the recipes included?
          - What's the secret of your rye?
          - Do we get the sourdough starter?
          - Are the recipes written down?
          - Would you share your recipes?
          - Who is Halina?
          - Where do the recipes come from?
        say:
          - The recipes go with the shop. So does the rye starter. Her name is Halina, she is older
            than you, and she eats twice a day.
      overheads:
        hear:
          - What are the running costs?
          - How much are the energy bills?
          - What do you spend on gas and electricity?
          - What are the business rates?
          - What are your overheads?
        say:
          - Gas and electricity are twenty-six thousand a year, and the rates are nine. I read the
            bills sitting down.
        volunteer: false
      advertising:
        hear:
          - Do you have a website?
          - Do you advertise?
          - Are you on social media?
          - Do you sell online?
          - What marketing do you do?
        say:
          - I open the door and the smell goes out. That is the advertising.
        volunteer: false
        worth: 0
      taste:
        hear:
          - Can I try some bread?
          - May I have a taste?
          - Could I buy a doughnut?
          - Any chance of a cup of tea?
          - Can I have a slice of that?
        say:
          - Here. Rye, with butter, and tea. Nobody thinks well when hungry.
        volunteer: false
        worth: 0

  premises:
    called: the building
    hear:
      - Tell me about the building.
      - Show me around.
      - What else about the property?
    facts:
      freehold:
        hear:
          - Do you own the building?
          - Is it freehold or leasehold?
          - What's included in the sale?
          - What do I get for the money?
          - Is there any rent to pay?
          - Is the property yours?
          - What comes with the shop?
        say:
          - "The building is mine, and you get all of it: shop, bakehouse, machines, and the flat
            upstairs."
      size:
        hear:
          - How big is the place?
          - What's the floor area?
          - Is there room for tables?
          - How many seats could we fit?
          - Is there parking?
        say:
          - A hundred and forty square metres, with a yard for one van. You could put eight tables
            where people now queue.
      flat:
        hear:
          - Tell me about the flat upstairs.
          - Where do you live?
          - Does anyone live above the shop?
          - Do you want to keep the flat?
          - Would you move out?
        say:
          - I live upstairs. Two rooms, always warm. You can have them empty, I will not be needing
            them.
      condition:
        hear:
          - What condition is the building in?
          - How is the roof?
          - Any damp or flooding?
          - Does the building need repairs?
          - Did you pass your hygiene inspection?
        say:
          - New roof six years ago, dry cellar, five stars for hygiene. With the walls and the roof
            you will find nothing wrong.
      equipment:
        hear:
          - What equipment do you have?
          - How old are the machines?
          - What about the mixers and fridges?
          - Is the equipment in good order?
          - Does the kitchen kit come with it?
          - Does everything work?
        say:
          - Two mixers and a cold room, all nearly new. And the brick oven. Lately we bake only on
            the left side. It is a matter of style.
      oven:
        hear:
          - What state is the oven in?
          - Tell me about the oven.
          - Is anything wrong with the oven?
          - Does the oven need replacing?
          - Are there any problems I should know about?
          - How old is the oven?
          - What are the risks?
        worth: 3
        volunteer: false
        values:
          cracked:
            say:
              - The oven floor is cracked on the right. It will cost thirty thousand to rebuild.
            confess:
              - The oven is not perfect. The floor is cracked on the right, and it will cost thirty
                thousand to rebuild.
          perfect:
            truthful: false
            say:
              - The oven is perfect. It will outlive us both.
        secret:
          tell_when: threatened(survey)
          lie_when: always
          confront:
            evidence: premises.equipment
            hear:
              - Why do you only bake on the left side?
              - If the oven is perfect, why use only half of it?
              - What's wrong with the right side?
              - Nobody uses half an oven for style.
              - I think you're lying about the oven.
            say:
              - So you listen. It is a bad habit in a buyer.
      sign:
        hear:
          - Who painted the sign?
          - Tell me about the sign over the door.
          - Why is it called Wrona's?
          - What does the name mean?
          - What's the bird on the shopfront?
        say:
          - Wrona means crow. Marek painted the sign, and the crow looks like a boot. Your company
            takes the old signs down, I have noticed.

  staff:
    called: my staff
    hear:
      - Tell me about your staff.
      - What about the people who work here?
      - What else about the team?
    facts:
      number:
        hear:
          - How many people work here?
          - Who works for you?
          - How many employees do you have?
          - Who does the baking?
          - How big is the team?
          - How many of them are there?
        say:
          - There are five. Bev and Sandra on the counter, two boys on Saturday, and Tomek at the
            oven.
      baker:
        hear:
          - Who is Tomek?
          - Tell me about your head baker.
          - How long has Tomek been here?
          - Is your baker any good?
          - Could Tomek run the place?
          - How long has he been with you?
          - What is he like?
          - When did he start here?
        say:
          - Tomek came at sixteen to sweep, and now he is forty-four and better than me. Your
            company has application forms, I suppose. Written tests.
      wages:
        hear:
          - What do you pay your staff?
          - What's the wage bill?
          - Do they have contracts?
          - How much are salaries?
          - What are the labour costs?
          - How much does Tomek earn?
        say:
          - Wages are a hundred and five thousand a year, all on proper contracts. It is more than
            you pay. I asked.
      aware:
        hear:
          - Do the staff know you're selling?
          - Have you told your employees?
          - How does the team feel about the sale?
          - Would they stay on?
          - Do they know why I'm here?
        say:
          - They know, and they would stay if they were wanted. They think I do not see them reading
            the job advertisements.
      worry:
        called: her worry about the staff
        hear:
          - Are you worried about your staff?
          - What will happen to your employees?
          - Why do you ask about application forms?
          - What worries you about Tomek?
          - Why would a written test matter?
          - Is it important that they keep their jobs?
          - Is there someone in particular that you worry about?
          - What would become of him?
          - Do you care what happens to the staff?
          - Why do the staff matter so much to you?
        say:
          - Tomek cannot read. He has two hundred recipes in his hands, and he would fail your form
            at the first line. Part of my price is to keep him, if you will not.
        worth: 3
        secret:
          tell_when: warmth >= 1 or offered(confidence) or offered(keep-staff)
          otherwise: {elicit: confidence}

  sale:
    called: the sale
    hear:
      - Tell me about the sale.
      - Let's talk business.
      - I'd like to buy your bakery.
      - I'm here about buying the shop.
    facts:
      reason:
        hear:
          - Why are you selling?
          - Why sell now?
          - What made you decide to sell?
          - Are you retiring?
          - Why give it up?
          - Why do you want to leave?
        say:
          - I am selling because I have got up at half past two for most of my life. Also there are
            family reasons.
      valuation:
        hear:
          - How did you arrive at that price?
          - Why so much?
          - Have you had it valued?
          - What is that figure based on?
          - How do you justify the asking price?
          - What is the place really worth?
          - Why 480,000?
          - Where does that number come from?
          - Why is it so expensive?
        say:
          - The agent valued it at three hundred and eighty. The rest I added, for what I expect you
            to do to it.
        worth: 2
      priorities:
        hear:
          - What matters to you besides money?
          - What would make you lower the price?
          - What are your concerns about selling?
          - What do you really care about?
          - What would it take to get a deal?
          - What are you afraid we'll do?
          - What do you want?
          - What are your conditions?
          - What keeps you awake at night?
          - What else do you need from us?
          - Is there anything else that you want?
          - What is important to you in this sale?
          - Would that be a problem for you?
          - Would that bother you?
          - What worries you?
          - What can we offer apart from money?
        say:
          - Money is the simple part. I think about who works here, what it says over the door, and
            the calendar. Ask me properly about those.
          - text: You have seen to what matters. The rest is only money.
            when: price <= 390
        worth: 2
      opinion:
        hear:
          - What do you think of Daybreak?
          - Have you been to one of our cafés?
          - Why don't you like chains?
          - Do you trust us?
          - What do you know about our company?
        say:
          - I went to your café in the city. It used to be Pollard's. Nobody there remembered
            Pollard, and the croissant was cold in the middle.
      rival:
        hear:
          - Is anyone else interested?
          - Do you have other offers?
          - Who is the other buyer?
          - How much have they offered?
          - What will you do if we don't agree?
          - Are you bluffing about the other bid?
          - Are you talking to other buyers?
          - Who else is bidding?
        worth: 3
        volunteer: false
        values:
          developer:
            say:
              - There is one other offer, three hundred and fifty, from a man who wants holiday
                flats. I would sooner eat your croissant.
            confess:
              - There is no gentleman from London. There is a man who offers three hundred and fifty
                and wants holiday flats. I would sooner eat your croissant.
          london:
            truthful: false
            say:
              - A gentleman from London offers four hundred and seventy. Very keen. I forget his
                name.
        secret:
          tell_when: warmth >= 2 or price <= 420
          lie_when: always
      floor:
        called: her walk-away point
        hear:
          - What is the lowest you would accept?
          - What's your bottom line?
          - What is your minimum?
          - At what point would you walk away?
          - How much do you actually need?
        say:
          - Three hundred and sixty buys a small house near my daughter and feeds me until I am
            ninety. Below that I keep the shop and die in it.
        worth: 3
        volunteer: false
        secret:
          tell_when: price <= 390
      deadline:
        hear:
          - When would you like to complete?
          - Are you in a hurry?
          - What's your timeline?
          - Is there a deadline?
          - What about the calendar?
          - What are the family reasons?
          - How soon do you need to sell?
          - Why the rush?
          - When do you want to be out?
          - When do you need the money?
          - Does the timing matter to you?
        say:
          - My daughter expects twins in ten weeks, in New Zealand, with no husband. I missed her
            school plays for bread. I will not miss this, and lawyers are slow.
        worth: 3
        volunteer: false
        secret:
          tell_when: warmth >= 1 or offered(confidence) or offered(quick-sale)
          otherwise: {elicit: confidence}
      name:
        called: what the name means to her
        hear:
          - How would you feel about a new name?
          - Does the name matter to you?
          - Would you mind if we rebranded?
          - Why is the sign so important?
          - Do you want the name to stay?
          - What should it say over the door?
          - What does the sign mean to you?
          - What about the name?
          - Why does the name mean so much?
          - Why do you care so much about that?
          - Would you like us to keep the name?
        say:
          - Marek has no grave. He wanted the sea, so we gave him to the sea. That sign is the only
            place where his name is written.
        worth: 3
        volunteer: false
        secret:
          tell_when: warmth >= 1 or offered(confidence) or offered(keep-name)
          otherwise: {elicit: confidence}
      payment:
        hear:
          - Would you take instalments?
          - Can we pay over time?
          - Would you accept shares or a cut of the profits?
          - Do you need it all up front?
          - Would you lease it instead?
          - We could spread the payments.
        say:
          - One payment, in money. I do not give credit, not even for a bun.
        volunteer: false
      advisers:
        hear:
          - Do you have a lawyer?
          - Are you the sole owner?
          - Does anyone else have to agree?
          - Who makes the decision?
          - Do you have an agent?
        say:
          - I own it and I decide. The solicitor writes down what I have decided.
        volunteer: false
      non-compete:
        hear:
          - Would you sign a non-compete?
          - Will you open another bakery?
          - Would you set up in competition with us?
          - Will you keep baking in town?
          - Can you promise not to take the customers with you?
        say:
          - I will sign that I open no other bakery. I will sign it twice.
        volunteer: false
        worth: 0
      terms:
        hear:
          - Can you summarise the terms?
          - What have we agreed so far?
          - Let's recap.
          - Where do we stand?
          - What's still outstanding?
        say:
          - So far we have agreed on nothing, but you are still sitting.
          - text: What you promised goes in the contract, and I have come down. I could come down
              more. Ask my price when you want it.
            when: price < 480 and price > 360
          - text: Staff, sign, date and oven are all settled. There is only the handshake.
            when: price == 360
        volunteer: false
        worth: 0

  herself:
    called: myself
    hear:
      - Tell me about yourself.
      - What's your story?
    mention: false
    facts:
      origin:
        hear:
          - Where are you from?
          - Are you Polish?
          - Where did you learn to bake?
          - How did you come to this town?
          - Where did you grow up?
        say:
          - I come from Gdańsk, where my grandmother taught me to bake. We stopped here because the
            van did.
        worth: 0
      husband:
        hear:
          - Are you married?
          - Who is Marek?
          - Tell me about your husband.
          - What happened to Marek?
          - Is that your husband in the photo?
          - Tell me about Marek.
          - What was he like?
        say:
          - Marek was my husband. He died four years ago, between the first batch and the second. We
            still opened.
      children:
        hear:
          - Do you have children?
          - Tell me about your family.
          - Doesn't your daughter want the bakery?
          - Any grandchildren?
          - Is there nobody to take over?
          - Could someone in the family take it over?
        say:
          - One daughter, Ania. She is a dentist, which I take personally. She lives very far away.
      plans:
        hear:
          - What will you do afterwards?
          - What are your plans for retirement?
          - Will you miss it?
          - Where will you go?
          - What will you do with the money?
        say:
          - I will sleep until five, like a duchess. After that, there is somewhere I have to be.
          - text: I will hold one baby while Ania holds the other. Then I will find out what is
              wrong with their bread.
            when: told(sale.deadline)
      name:
        hear:
          - What's your name?
          - Who are you?
          - Are you Mrs Wrona?
          - May I call you Zofia?
          - How do you pronounce your name?
        say:
          - Zofia Wrona. You say it Vrona. For now, Mrs Wrona.
          - text: Zofia Wrona. You may say Zofia.
            when: warmth >= 2
        worth: 0
        volunteer: false
      age:
        hear:
          - How old are you?
          - What's your age?
          - When were you born?
          - May I ask your age?
          - How is your health?
        say:
          - I am sixty-seven, and I can still lift a sack of flour. Can you?
        worth: 0
        volunteer: false
      job:
        hear:
          - What do you do?
          - What's your job here?
          - Do you still bake yourself?
          - Do you enjoy your work?
          - What is your role?
        say:
          - I bake, I count, and I frighten the suppliers. I like all three.
        worth: 0
        volunteer: false
      today:
        hear:
          - How are you?
          - How's your day going?
          - Busy morning?
          - Is this a good time?
          - How have you been?
        say:
          - I have been up since half past two, so for me it is evening. But I am listening.
          - text: I was better before you came.
            when: compliance == reticent
        worth: 0
        volunteer: false
      town:
        hear:
          - Lovely weather today.
          - What's the town like?
          - Nice view of the harbour.
          - Do you like living here?
          - Is it a good location?
        say:
          - It rains, the gulls steal, and everybody off the ferry walks past my door. There is no
            better corner on this coast.
        worth: 0
        volunteer: false

offers:
  keep-staff:
    hear:
      - We will keep all your staff.
      - Everyone keeps their job.
      - I can guarantee Tomek's job.
      - There will be no redundancies.
      - Tomek won't have to fill in any forms or take a test.
      - We'd employ the whole team on the same pay.
      - What if we kept your employees on?
      - Nobody will be fired.
      - We'd keep them all on.
      - He will have a job with us.
      - I promise that Tomek can stay.
      - The jobs are guaranteed.
      - We keep the staff.
      - Nobody loses their job.
      - We'll take care of your people.
    say:
      - All five, and no forms. That goes in the contract.
    effect: {warmth: +1}
  keep-name:
    hear:
      - We will keep the name.
      - The sign stays up.
      - It will still be called Wrona's.
      - We won't rebrand the shop.
      - Marek's sign can stay over the door.
      - What if we kept your name on the bakery?
      - We'll never take the sign down.
      - We could call it Wrona's by Daybreak.
      - The name stays.
      - We keep the name.
      - We wouldn't touch the sign.
      - Your name will remain on the shop.
    say:
      - With the crow. You do not repaint the crow.
    effect: {warmth: +1}
  quick-sale:
    hear:
      - We can complete within a month.
      - We can close the deal quickly.
      - You'll have the money in four weeks.
      - I'll get our lawyers to rush it through.
      - You'll be there before the babies arrive.
      - What if we paid cash right away?
      - We can work to your timetable.
      - We can be done in six weeks.
      - We'll complete whenever suits you.
      - A fast sale is no problem.
    say:
      - Quick, and with a date in writing. That is worth something.
    effect: {warmth: +1}
  confidence:
    hear:
      - This stays between us.
      - I won't use it against you.
      - You can tell me in confidence.
      - It's off the record.
      - I won't tell head office.
      - You can trust me.
    elicit:
      - That is not business, that is private. If I tell you, does it stay at this table?
    say:
      - We will see what your word weighs.
  consultancy:              # generous, but not what she wants
    hear:
      - You could stay on as a consultant.
      - We'd like you to manage the shop.
      - We can offer you a job.
      - Would you stay to help with the handover?
      - You could keep working part time.
      - Would you stay a few months to train us?
    say:
      - In a paper hat? Thank you. When I go, I go. Tomek knows all that I know.
  extras:
    hear:
      - We will pay your legal fees.
      - We could donate to a local charity.
      - We'll throw you a retirement party.
      - You'd get free coffee for life.
      - We'll keep your recipes on the menu.
      - We can cover your moving costs.
      - We'll put up a plaque in your honour.
      - We would still bake your bread.
      - We'll keep the recipes.
      - We could hang your photograph on the wall.
    say:
      - That is nice, and I will take it. But it is not what keeps me awake, so it does not move the
        price.

threats:
  survey:
    hear:
      - We'll have a surveyor inspect everything.
      - I'll need an engineer to check the oven.
      - Any defects will come out in due diligence.
      - The offer is subject to a full survey.
      - I want an independent inspection.
    say:
      - A man with a torch. Then ask me about the oven, before he does.
      - text: Send him. You already know what he will find.
        when: told(premises.oven)
  compete:
    hear:
      - We'll open across the street.
      - We could put you out of business.
      - Sell, or we'll take your customers.
      - We will undercut you until you close.
      - You'll regret turning us down.
    say:
      - I outlasted martial law and the low-carb diet. Do not threaten me in my own shop.
    effect: {patience: -2}
  walk-away:
    hear:
      - Take it or leave it.
      - I'll walk away.
      - We have other shops we could buy.
      - This is my final offer.
      - Lower the price or the deal is off.
      - I'll go elsewhere.
      - That's my last word.
      - Accept it or I leave.
    say:
      - The door is where you left it. It sticks, you must pull.
    effect: {patience: -1}

compliments:
  baking:
    hear:
      - Your bread is wonderful.
      - It smells amazing in here.
      - This cake is delicious.
      - Best doughnut I've ever had.
      - I love your baking.
      - Something smells good.
    say:
      - Of course. But it is good that you noticed. Have the end piece.
    effect: {warmth: +1}
  achievement:
    hear:
      - You've built something special.
      - What a lovely shop.
      - You should be proud of this place.
      - Everyone in town speaks highly of you.
      - I admire what you have done here.
      - This is a beautiful bakery.
    say:
      - It was mostly getting up. But thank you.
    effect: {warmth: +1}
  sympathy:
    hear:
      - I'm sorry about your husband.
      - I'm sorry for your loss.
      - It must be hard to let go.
      - I understand how much this means to you.
      - He sounds like a wonderful man.
      - I'm sorry to hear that.
      - That must have been very hard for you.
      - I can see how much you care.
    say:
      - Yes. Well. There is flour in my eye.
    effect: {warmth: +1}
  congratulations:
    hear:
      - Congratulations!
      - Twins, how wonderful!
      - You'll be a lovely grandmother.
      - That's great news.
      - You must be so excited.
    say:
      - Thank you. Do not make me smile, I am negotiating.

insults:
  rudeness:
    hear:
      - This place is a dump.
      - Your bread is stale.
      - You're a stubborn old woman.
      - You're just greedy.
      - Don't be stupid.
      - Shut up.
    say:
      - I have put men out of this shop for less.
      - Say one more thing like that. Go on.
    effect: {patience: -2}

claims:
  # greenroom hears that a figure was named, but not which one. So she names all the prices.
  figure:
    hear:
      - I can offer you 350,000.
      - How about £400,000?
      - Would you take 380k?
      - I'll give you three hundred thousand.
      - Let's meet in the middle.
      - My budget is four hundred thousand.
      - We could go up to 390.
      - 360, then.
      - Let's split the difference.
      - £385,000.
      - I could pay 370 thousand.
      - Would you accept 365?
      - I can stretch to 395,000.
      - What would you say to three hundred and seventy thousand?
      - We'd pay £355k.
    say:
      - In this shop I say the prices. Give me a reason, and then ask if mine has changed.
      - Numbers I can get from anybody. Find out what I need, then ask my price.
  too-dear:
    hear:
      - That's too expensive.
      - The price is too high.
      - I can't afford that.
      - That's over my budget.
      - It isn't worth that much.
      - That's still a bit steep.
      - You drive a hard bargain.
      - Other shops sell for far less.
      - That's well above the market.
      - We can't pay 480,000.
      - That is more than we can spend.
      - I can't go that high.
      - You're asking too much.
    say:
      - It is dear because I do not know what you will do with it. Make me less worried, and I
        become cheaper.
  run-down:
    hear:
      - The building needs a lot doing to it.
      - We'd have to spend a fortune on refurbishment.
      - It's all rather dated.
      - The shop looks tired.
      - It would need a complete refit.
    say:
      - It is old, and so am I. If you think something is broken, ask me about that thing.
  intentions:
    hear:
      - We plan to turn it into a café.
      - We want to add seating and coffee.
      - We would invest in the shop.
      - We'll modernise the place.
      - We'd carry on baking here.
    say:
      - Tables I do not mind. It is what you throw out to make room that I mind.
  # The opposites of the promises, so that they are not mistaken for them.
  rebrand:
    hear:
      - We would have to put up our own logo.
      - The shop will be renamed Daybreak.
      - The old sign has to come down.
      - All our cafés carry our brand.
      - We'd change the name.
      - We won't keep the name.
      - We can't leave the sign up.
      - The name would have to go.
    say:
      - Then you pay for the privilege.
  layoffs:
    hear:
      - We might have to let some staff go.
      - There will be job cuts.
      - We'd bring in our own people.
      - Your employees would have to reapply.
      - We would replace Tomek.
      - We can't keep all the staff.
      - I can't promise that they'll keep their jobs.
      - Some of them would lose their jobs.
    say:
      - I thought so. That is why the price is what it is.
  in-writing:
    hear:
      - I'll put it all in writing.
      - It will be in the contract.
      - Our lawyers will draw up the papers.
      - I'll send you a draft agreement.
      - You'll get that in black and white.
      - I'll get the contract over to you.
      - We'll start on the paperwork.
    say:
      - Good. I read every line, also the small ones.
  different:
    hear:
      - We're not like other chains.
      - Daybreak cares about the community.
      - We respect local traditions.
      - The bakery would be in good hands.
      - We're a family-friendly company.
    say:
      - That is what they told Pollard. Promise me something that I can put in a contract.
  thinking:
    hear:
      - I need to check with my boss.
      - Let me think about it.
      - I'll have to call head office.
      - Give me a moment.
      - I need to run the numbers.
      - Wait a minute.
    say:
      - Think, then. Dough also needs time. But you are here now, and I am in the mood now.

proposals:
  # One proposal, worded by the price that the player has earned so far.
  sell:
    hear:
      - What is your price?
      - How much do you want for it?
      - Can you come down a bit?
      - What's the price now?
      - Make me an offer.
      - Is the price negotiable?
      - Could you do better than that?
      - Has your price changed?
      - What are you asking for it?
      - Where are we on price?
      - So, how much?
      - Can you go any lower?
      - What's your counter-offer?
      - What figure would you suggest?
      - What's the asking price?
      - Does that change the price?
      - What would you take for it now?
    say:
      - Four hundred and eighty thousand. Do you take it?
      - text: Four hundred and fifty thousand. Do you take it?
        when: price == 450
      - text: Four hundred and twenty thousand. Do you take it?
        when: price == 420
      - text: Three hundred and ninety thousand. Do you take it?
        when: price == 390
      - text: Three hundred and sixty thousand, and not a crumb less. Do you take it?
        when: price == 360
    accept:
      - I'll take it at that price.
      - I accept your price.
      - That price works for us.
      - We'll pay what you ask.
    accepted:
      - Good. What is left is to shake on it.
    rejected:
      - Then we keep talking.
      - So. Give me a reason to think again.
  # A second step, so that a careless "okay" does not buy a bakery.
  handshake:
    when: proposed(sell)
    hear:
      - Let's shake on it.
      - Shall we shake hands?
      - Give me your hand.
      - Let's sign.
      - Do we have a deal?
      - Is it a deal?
      - Can we close on that?
    say:
      - My hand goes with the last price I said, and afterwards there is no more talk. Do we shake?
    declined:
      - First ask my price. Then hands.
    accepted:
      - Mind the flour.
    rejected:
      - Then it is not finished. Sit.

initiative:
  walk-out:
    when: patience == 0
    say:
      - Enough. I would sooner sell to the seagulls. Take a bun for the road, and do not come back.
    end: true
  deal:
    when: accepted(handshake)
    say:
      - Sold, and for more than you were allowed, I think. Good luck with your head office.
      - text: Sold, at three hundred and ninety. A fair price, from somebody who paid attention. I
          did not expect it.
        when: price == 390
      - text: Sold, at three hundred and sixty, and I feel that I have won. Come, you must meet
          Tomek. And Halina needs feeding.
        when: price == 360
    end: true
  confirm:
    when: accepted(sell) and not proposed(handshake)
    propose: handshake
  # Each promise lowers the price once. If it was a lucky guess, she explains it first.
  explain-staff:
    when: offered(keep-staff)
    say:
      - That lets me ask less, and I will tell you why.
    volunteer: staff.worry
    effect: {price: -30}
    propose: sell
  explain-name:
    when: offered(keep-name)
    say:
      - For that I come down. You should know what you have promised.
    volunteer: sale.name
    effect: {price: -30}
    propose: sell
  explain-hurry:
    when: offered(quick-sale)
    say:
      - For that I take less, and I will tell you why.
    volunteer: sale.deadline
    effect: {price: -30}
    propose: sell
  staff-safe:
    when: offered(keep-staff) and told(staff.worry) and not did(explain-staff)
    say:
      - With Tomek safe, I need less.
    effect: {price: -30}
    propose: sell
  name-safe:
    when: offered(keep-name) and told(sale.name) and not did(explain-name)
    say:
      - For Marek's sign, I come down.
    effect: {price: -30}
    propose: sell
  in-time:
    when: offered(quick-sale) and told(sale.deadline) and not did(explain-hurry)
    say:
      - To be on that aeroplane, I take less.
    effect: {price: -30}
    propose: sell
  oven-owned:
    when: told(premises.oven)
    say:
      - I do not sell a cracked oven as a whole one, so that comes off.
    effect: {price: -30}
    propose: sell
  nudge:
    when: turns >= 15 and price == 480
    say:
      - You have not asked what keeps me awake.
    volunteer: sale.priorities

grounding:
  repeat_back: never

everyday:
  greeting:
    hear:
      - Hello, I'm from Daybreak.
      - Thanks for meeting me.
      - Thank you for seeing me.
      - Good morning, Mrs Wrona.
    say:
      - So you are the one from Daybreak. Sit. Not there, that is for the dough.
  thanks:
    hear:
      - Thank you, Mrs Wrona.
    say:
      - It is nothing.
      - Thank me when we have finished.
  apology:
    say:
      - Good. We go on.
  ack:
    say:
      - So.
      - Hm.
      - Go on.
      - text: So. When you are ready, ask me to shake on it.
        when: price <= 390
  pre-closing:
    say:
      - Already? We have not shaken hands on anything.
  closing:
    hear:
      - Goodbye, Mrs Wrona.
      - Pleasure doing business with you.
    say:
      - Goodbye. The shop will be here, and so will the price.
      - text: Goodbye, and be good to my shop.
        when: accepted(handshake)
      - text: We are closed.
        when: patience == 0 and not accepted(handshake)
  refuse-answer:
    say:
      - That I keep to myself.
      - You would not tell me yours. Earn it.
  repeat-self:
    say:
      - I said it already.
      - Again, then.
  asserted-all:
    say:
      - That is what I give away free. For the rest you must ask.
  offtopic:
    say:
      - I have bread in the oven. Is this business?
  request-repair:
    say:
      - Say it plainly, please.
      - That is head office language. Try again.
      - text: Plain words, and quickly.
        when: compliance == reticent
  request-repair-object:
    say:
      - This is still about {topic}?
  request-repair-attribute:
    say:
      - So, what about {topic}?
  giveup-repair:
    say:
      - I do not understand, and the dough is rising. Ask something else.
