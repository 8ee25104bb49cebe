// The page before a talk.
import { call } from "../api.js";
import { $, complain } from "./elements.js";

$("screen").addEventListener("submit", (event) => {
  event.preventDefault();
  call("POST", `${$("screen").dataset.api}/talk`, { repeatable: true }).then(
    () => location.replace(location.pathname),
    (error) => complain(error.message),
  );
});
