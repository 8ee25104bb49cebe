// The turns on the player's page. Showing a turn again changes nothing.

export function transcript(log, name) {
  let last = 0;
  let pending = null;
  let newest = null;

  function add(text, player) {
    const message = document.createElement("div");
    const bubble = document.createElement("p");
    const speaker = document.createElement("span");
    message.className = player ? "message player" : "message";
    bubble.className = "bubble";
    bubble.dir = "auto";
    speaker.className = "unseen";
    speaker.textContent = `${player ? "You" : name()}: `;
    bubble.append(speaker, text);
    message.append(bubble);
    log.append(message);
    return message;
  }

  function retract() {
    pending?.remove();
    pending = null;
  }

  return {
    retract,
    get last() { return last; },
    // The element of the latest reply.
    get newest() { return newest; },
    // The player's words, until the server has them.
    propose(text) {
      pending = add(text, true);
      pending.classList.add("pending");
    },
    // Returns whether the turn was new.
    show(turn) {
      if (turn.number <= last) return false;
      last = turn.number;
      if (turn.said !== null) retract();
      if (turn.said) add(turn.said, true);
      if (turn.text) newest = add(turn.text, false);
      return true;
    },
  };
}
