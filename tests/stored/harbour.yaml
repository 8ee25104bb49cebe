format: 1
topics:
  ferry:
    hear: Tell me about the ferry.
    facts:
      departure:
        hear: [When did the ferry leave?, What time did it sail?]
