// Hints read aloud, by a voice on this device: the others would send the text away.

import { tell } from "./notices.js";
import { preferences, say, setup } from "./setup.js";

const voice = () =>
  window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith(setup.lang));

export let isSpeaking = Boolean(preferences.get("speech"));

voice(); // browsers load their voices when first asked

export function switchSpeech() {
  if (!isSpeaking && !voice()) return tell(say("play.no-voice"), { isError: true });
  isSpeaking = !isSpeaking;
  preferences.set("speech", isSpeaking);
  window.speechSynthesis?.cancel();
  tell(say(isSpeaking ? "play.speech.on" : "play.speech.off"));
}

/** @param {string} text */
export function speak(text) {
  const chosen = isSpeaking && text && voice();
  if (!chosen) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { voice: chosen, lang: chosen.lang }),
  );
}
