// Speech out (a line's recording, or else the browser's voice) and in (push to talk).

const HOLD_MILLISECONDS = 500;

export function speaker(video) {
  let round = 0;

  const play = (address) => new Promise((resolve) => {
    video.onended = () => resolve(true);
    video.onerror = () => resolve(false);
    video.onloadedmetadata = () => (video.hidden = !video.videoWidth);
    video.src = new URL(address).pathname;
    video.play().catch(() => resolve(false));
  });

  const read = (text) => new Promise((resolve) => {
    if (!window.speechSynthesis) return resolve();
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = document.documentElement.lang;
    // Other voices send the text to the browser's maker.
    const own = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(utterance.lang));
    utterance.voice = own.find((voice) => voice.default) ?? own[0] ?? null;
    utterance.onend = utterance.onerror = resolve;
    speechSynthesis.speak(utterance);
  });

  function hush() {
    round += 1;
    video.pause();
    window.speechSynthesis?.cancel();
  }

  async function say(lines) {
    hush();
    const mine = round;
    for (const line of lines) {
      const played = line.media && mine === round && (await play(line.media));
      if (!played && mine === round) await read(line.text);
    }
  }

  return { say, hush };
}

// Hold the button while speaking, or press it once to start and again to stop.
export function pushToTalk(button, { seconds, onStart, onRecording, onProblem }) {
  let recorder, pressed, opening;
  const stop = () => recorder?.state === "recording" && recorder.stop();

  async function start() {
    opening = true;
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => null);
    opening = false;
    if (!stream) return onProblem("The microphone cannot be used. Allow it in your browser, or type.");
    const chunks = [];
    const timer = setTimeout(stop, (seconds - 1) * 1000);
    recorder = new MediaRecorder(stream);
    recorder.ondataavailable = ({ data }) => chunks.push(data);
    recorder.onstop = () => {
      clearTimeout(timer);
      stream.getTracks().forEach((track) => track.stop());
      button.setAttribute("aria-pressed", "false");
      onRecording(new Blob(chunks, { type: recorder.mimeType }));
    };
    recorder.start();
    button.setAttribute("aria-pressed", "true");
    onStart();
  }

  const toggle = () => (recorder?.state === "recording" ? stop() : opening || start());
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    pressed = event.timeStamp;
    toggle();
  });
  button.addEventListener("pointerup", (event) => event.timeStamp - pressed > HOLD_MILLISECONDS && stop());
  // A keyboard or a screen reader clicks without a pointer.
  button.addEventListener("click", (event) => event.detail === 0 && toggle());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.hidden = false;
}
