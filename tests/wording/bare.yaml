name: Ada Moss
scene: A van hit a wall in Leeds.
topics:
  me:
    facts:
      name: {values: {ada-moss: {}}}
      age: {values: {52: {}}}
      job: {values: {baker: {}}}
      allergies: {values: {none: {}}}
      medicines: {values: {aspirin: {}, insulin: {}, statin: {truthful: false}}}
      married: {values: {no: {}}}
      smokes: {values: {yes: {}}}
  van:
    facts:
      colour: {values: {white: {}, red: {truthful: false}}}
      price: {values: {900-pounds: {}}}
      location: {values: {leeds: {}}}
      owner: {values: {bakery: {}}}
      q17: {values: {b: {}}}
      driver:
        values: {brother: {}, stranger: {truthful: false}}
        secret: {tell_when: offered(anonymity), otherwise: {elicit: anonymity}}
offers: {anonymity: {}, keep-quiet: {}, no-fine: {}}
goals: {go-home: {}, lawyer: {}}
proposals: {discount: {}, pay-half: {}}
questions: {budget: {}}
