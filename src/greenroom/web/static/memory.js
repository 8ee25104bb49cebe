// What the player's browser keeps between reloads.
//
// An anonymous player's conversation lasts as long as the tab, so that the next person at a shared
// computer does not find it. A participant's outlasts the tab, under their id.

export function memory(name, lasting) {
  const key = `greenroom:${name}`;
  const storage = () => (lasting ? localStorage : sessionStorage);
  let value = {};
  // A browser may deny storage to a frame. The page then works until it is reloaded.
  try { value = JSON.parse(storage().getItem(key)) ?? {}; } catch {}
  return {
    get: (field) => value[field],
    set(fields) {
      value = { ...value, ...fields };
      try { storage().setItem(key, JSON.stringify(value)); } catch {}
    },
  };
}
