// Building a page. Words from the server become text, never markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const complain = (text) => ($("problem").textContent = text);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Wraps a request so that `show` gets its answer only if no later one has been asked for.
export function newest(request, show) {
  let asked = 0;
  return async () => {
    const own = ++asked;
    try {
      const answer = await request();
      if (own === asked) show(answer);
    } catch (error) {
      complain(error.message);
    }
  };
}
