// The ways to start a character.
import { call } from "../api.js";
import { toast } from "../owner.js";
import { form, modal } from "./dialogs.js";
import { h, plural } from "./dom.js";

const API = "/owner/api/studio";
const MAX_BYTES = 45 * 2 ** 20;
const NAME = { name: "name", label: "The character's name", maxlength: 200, placeholder: "Margaret Okafor" };

// A Blob is given two minutes, where other calls get twenty seconds.
const send = (address, body) => call("POST", address, { body: new Blob([JSON.stringify(body)], { type: "application/json" }) });

function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.webkitRelativePath || file.name, content: reader.result.slice(reader.result.indexOf(",") + 1) });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Close it in other programs, and try again.`));
    reader.readAsDataURL(new Blob([file], { type: "application/octet-stream" }));
  });
}

function chosenFiles() {
  const all = [...document.querySelectorAll("dialog [type=file]")].flatMap((input) => [...input.files]);
  const files = all.filter((file) => !/(^|\/)\.|\/models\/.*\.gz$/.test(file.webkitRelativePath));
  if (!files.length) throw new Error("Choose a file first.");
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) throw new Error("That is more than 45 MB. Choose fewer or smaller files.");
  return Promise.all(files.map(upload));
}

async function open(started) {
  const { url, notes } = (await started) ?? {};
  if (notes?.length) {
    await modal(`Ready, with ${plural(notes.length, "note")}`, (close) => h("div.stack",
      h("ul.notes", { tabindex: 0 }, notes.map(({ line, message, fix }) => h("li", line && h("strong", `Line ${line}. `), `${message} ${fix}`))),
      h("div", h("button.button.primary", { autofocus: true, onclick: () => close() }, "Open the character"))));
  }
  if (url) location.assign(url);
}

const starting = (source, more) => (values) => send(API, { source, ...values, ...more });

const WAYS = {
  blank: () => form("A new character", { submit: "Create", act: starting("blank"), fields: [
    { ...NAME, required: true },
    { name: "player", label: "What the player is called", maxlength: 200, placeholder: "Nurse" },
    { name: "scene", label: "What the player reads first", rows: 3, placeholder: "You are on the admissions ward. Take Mrs Okafor's history.", help: "You can change all of this later." }] }),
  template: ({ template, name }) => form(`Start from ${name}`, { intro: "You get a copy of your own to change.", submit: "Create", fields: [{ ...NAME, value: name }], act: starting("template", { template }) }),
  copy: ({ template }) => starting("copy")({ template }).catch((error) => toast(error.message)),
  files: () => form("Import a character", {
    intro: "A sheet needs a column headed Question and one headed Answer. Exports from Dialogflow, NPCEditor and QnA Maker work too, as does a greenroom file.",
    fields: [{ type: "file", label: "Sheet or export" }, { type: "file", label: "Or a Rasa project's folder", webkitdirectory: true }, { ...NAME, help: "Left empty, it is taken from the file." }],
    submit: "Import", act: async (values) => starting("files")({ ...values, files: await chosenFiles() }) }),
  async transcripts() {
    const read = await form("Start from transcripts", {
      intro: "Typed or Word transcripts, captions or a table, with a speaker's name on each turn.",
      fields: [{ type: "file", label: "Transcripts", multiple: true }], submit: "Read them",
      act: async () => chosenFiles().then(async (files) => ({ files, ...(await send(`${API}-speakers`, { files })) })) });
    return read && form("Whom does the character play?", {
      intro: "Each of that speaker's answers becomes a fact, word for word. Look them over for names and private details.",
      fields: [{ name: "role", label: "Speaker", options: read.speakers.map(([name, turns]) => [name, `${name} (${plural(turns, "turn")})`]) }, NAME,
        { name: "fallback", type: "checkbox", label: "Answer anything else from the transcripts too", help: "The character can then say any of their lines, so secrets cannot be proved safe." }],
      submit: "Create", act: starting("transcripts", { files: read.files }) });
  },
  description: ({ model }) => form("Draft from a case description", {
    intro: `The description is sent to ${model}. The draft is marked as model-written, and cannot be published until you have reviewed it.`,
    fields: [{ name: "scene", label: "The case", rows: 8, required: true, maxlength: 20000 }, NAME], submit: "Draft it",
    act: (values) => starting("description")(values).catch((error) => {
      throw error.code ? error : new Error("There is no answer yet. If the model is still writing, the draft will appear among your characters.");
    }) }),
};

for (const element of document.querySelectorAll("[data-start]")) element.onclick = () => open(WAYS[element.dataset.start](element.dataset));
