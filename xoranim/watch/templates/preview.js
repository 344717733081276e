const $ = (id) => document.getElementById(id);
const player = $("player");

let state = { scenes: [], errors: [] };
let shown = null; // The scene in the player, as it was when its video was fetched.
let lastSave; // The last save that was jumped to.
let wanted = {}; // The scene being fetched or shown, and the beat that it should open at.
let request = 0;

function element(tag, text = "", ...children) {
  const node = document.createElement(tag);
  node.append(text, ...children);
  return node;
}

const lastFrame = () => shown.beats.at(-1).start + shown.beats.at(-1).frames - 1;
const frameNow = () => Math.min(lastFrame(), Math.floor(player.currentTime * shown.fps + 1e-3));
const beatNow = () => shown.beats.findLastIndex((beat) => beat.start <= frameNow());
const middleOf = (frame, scene) => (frame + 0.5) / scene.fps;

function seek(frame) {
  player.currentTime = middleOf(Math.max(0, Math.min(lastFrame(), frame)), shown);
}

function step(frames) {
  player.pause();
  if (shown) seek(frameNow() + frames);
}

function stepBeat(beats) {
  const beat = shown?.beats[beatNow() + beats];
  if (beat) seek(beat.start);
}

// A browser plays sound only after a click, and would otherwise refuse to play at all.
const play = () => player.play().catch(({ name }) => name === "NotAllowedError" && (player.muted = true) && player.play());
const toggle = () => (player.paused ? play() : player.pause());
const once = (video, event) => new Promise((done) => video.addEventListener(event, done, { once: true }));

// The video is fetched whole, so that it stays on screen whatever happens to its file.
async function load(scene, beatName) {
  const mine = ++request;
  wanted = { scene: scene.name, beat: beatName };
  const response = await fetch(`/videos/${encodeURIComponent(scene.name)}`);
  const blob = await response.blob();
  if (mine !== request || !response.ok) return;
  const beat = scene.beats.find(({ name }) => name === beatName);
  const same = shown?.name === scene.name;
  const [frame, playing] = beat ? [beat.start, true] : same ? [frameNow(), !player.paused] : [0, true];
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(blob);
  await once(player, "loadedmetadata");
  if (mine !== request) return;
  shown = scene;
  wanted = { scene: scene.name };
  seek(frame);
  if (playing) play();
  drawScenes();
  drawBeats(scene);
}

async function drawBeats(scene) {
  const canvases = scene.beats.map(() => Object.assign(element("canvas"), { width: 416, height: 234 }));
  $("beats").replaceChildren(
    ...scene.beats.map((beat, index) => {
      const heading = element("strong", `${beat.name} · ${(beat.frames / scene.fps).toFixed(1)} s`);
      const button = element("button", canvases[index], heading, element("span", beat.say));
      button.title = beat.alt;
      button.onclick = () => (seek(beat.start), play());
      return element("li", button);
    }),
  );
  const scout = Object.assign(element("video"), { src: player.src, muted: true });
  await once(scout, "loadeddata");
  for (const [index, beat] of scene.beats.entries()) {
    if (shown !== scene) break;
    scout.currentTime = middleOf(beat.start + beat.frames - 1, scene);
    await once(scout, "seeked");
    canvases[index].getContext("2d").drawImage(scout, 0, 0, 416, 234);
  }
  scout.removeAttribute("src");
  scout.load();
}

function drawScenes() {
  $("scenes").replaceChildren(
    ...state.scenes.map((scene) => {
      const button = element("button", scene.name);
      button.ariaCurrent = scene.name === shown?.name;
      button.onclick = () => load(scene);
      return button;
    }),
  );
}

function drawPosition() {
  requestAnimationFrame(drawPosition);
  if (!shown) return;
  Object.assign($("scrub"), { max: lastFrame(), value: frameNow() });
  $("position").value = `frame ${frameNow()} · ${(frameNow() / shown.fps).toFixed(2)} s`;
  const label = player.paused ? "Play" : "Pause";
  if ($("play").textContent !== label) $("play").textContent = label;
  $("beats").querySelectorAll("button").forEach((button, index) => {
    const current = String(index === beatNow());
    if (button.ariaCurrent === current) return;
    button.ariaCurrent = current;
    if (current === "true") button.scrollIntoView({ inline: "nearest", block: "nearest" });
  });
}

function update(next) {
  const changed = JSON.stringify(next.scenes) !== JSON.stringify(state.scenes);
  const jump = next.jump && next.jump.save !== lastSave ? next.jump : null;
  state = next;
  lastSave = state.jump?.save;
  $("progress").hidden = !state.progress;
  $("progress").value = state.progress?.share ?? 0;
  $("status").textContent = state.progress?.doing ?? (state.errors.length ? "failed" : "up to date");
  $("errors").hidden = !state.errors.length;
  $("errors").replaceChildren(
    ...state.errors.flatMap(({ scene, place, message }) => [element("h2", place || scene), element("pre", message)]),
  );
  if (!changed && !jump) return;
  drawScenes();
  wanted = jump ?? wanted;
  const scene = state.scenes.find(({ name }) => name === wanted.scene) ?? state.scenes[0];
  if (scene && (jump || JSON.stringify(scene) !== JSON.stringify(shown))) load(scene, wanted.beat);
}

const events = new EventSource("/events");
events.onmessage = ({ data }) => update(JSON.parse(data));
events.onerror = () => ($("status").textContent = "xoranim watch is not running");

$("play").onclick = player.onclick = toggle;
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("scrub").oninput = ({ target }) => shown && seek(Number(target.value));
const keys = {
  " ": toggle,
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => step(-Infinity),
  PageUp: () => stepBeat(-1),
  PageDown: () => stepBeat(1),
};
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
drawPosition();
