// Which slide is on show, and all that can change it. The speaker view is this same page in a second window.
const $ = (selector) => document.querySelector(selector);
const slides = JSON.parse($("#slides").textContent);
const cards = [...document.querySelectorAll("#cards a")];
const speaking = new URLSearchParams(location.search).has("speaker");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const stage = new Stage($("#stage"));
const overview = $("#overview");
let current = -1;
let partner = speaking ? opener : null;
let started = Date.now();

// `moving` says whether the slide plays, or shows its last frame. `told` is true if the other window asked.
function go(index, moving, told = false) {
  const slide = slides[index];
  if (!slide) return;
  current = index;
  history.replaceState(null, "", cards[index].getAttribute("href"));
  $("#counter").textContent = `${index + 1} / ${slides.length}`;
  $("#status").textContent = `Slide ${index + 1}: ${slide.title}. ${slide.alt}`;
  cards.forEach((card, other) => card.setAttribute("aria-current", other === index));
  if (!told) partner?.postMessage({ id: slide.id, moving }, "*");
  if (speaking) cue(slide, slides[index + 1]);
  else show(slide, slides[index + 1], moving);
}

async function show(slide, next, moving) {
  $("#stage").setAttribute("aria-label", slide.alt);
  $("#hint").hidden = true;
  const shown = moving ? stage.play(slide) : stage.rest(slide);
  if (next && !calm.matches) stage.prepare(next);
  if ((await shown) === false) $("#hint").hidden = false;
}

function cue(slide, next) {
  $("#section").textContent = slide.section;
  $("#title").textContent = slide.title;
  $("#notes").textContent = slide.notes;
  Object.assign($("#now img"), { src: slide.poster, alt: slide.alt });
  $("#next img").hidden = !next;
  if (next) Object.assign($("#next img"), { src: next.poster, alt: next.alt });
  $("#next figcaption").textContent = next ? `Next: ${next.title}` : "This is the last slide.";
}

// A link names a beat, a scene, or a slide's number.
function linked() {
  const name = new URLSearchParams(`name=${location.hash.slice(1).replaceAll("+", "%2B")}`).get("name");
  const index = slides.findIndex((slide, place) => [slide.id, slide.scene, `${place + 1}`].includes(name));
  return index < 0 ? Math.max(current, 0) : index;
}

const actions = {
  next: () => go(current + 1, !calm.matches),
  previous: () => go(current - 1, false),
  first: () => go(0, !calm.matches),
  last: () => go(slides.length - 1, !calm.matches),
  replay: () => go(current, true),
  timer: () => (started = Date.now()),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
  speaker() {
    if (!speaking) partner = open(`?speaker${location.hash}`, "speaker", "width=1200,height=720");
  },
  overview() {
    if (overview.open) return overview.close();
    overview.showModal();
    cards[current].focus();
  },
};

const KEYS = {
  next: ["arrowright", "arrowdown", "pagedown", " ", "enter"],
  previous: ["arrowleft", "arrowup", "pageup", "backspace"],
  first: ["home"],
  last: ["end"],
  replay: ["r"],
  timer: ["t"],
  fullscreen: ["f"],
  speaker: ["s"],
  overview: ["o", "escape"],
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if ((key === " " || key === "enter") && event.target.closest("button")) return;
  let action = Object.keys(KEYS).find((name) => KEYS[name].includes(key));
  if (key === " " && event.shiftKey) action = "previous";
  if (overview.open && action !== "overview" && action !== "fullscreen") return browse(event);
  if (!action) return;
  event.preventDefault();
  actions[action]();
});

// In the overview the arrows move among the cards, and Enter or space opens one.
function browse(event) {
  const index = Math.max(cards.indexOf(document.activeElement), 0);
  const { offsetLeft, offsetTop } = cards[index];
  const row = (direction) => {
    const away = (card) => 1000 * direction * (card.offsetTop - offsetTop) + Math.abs(card.offsetLeft - offsetLeft);
    return cards.filter((card) => direction * (card.offsetTop - offsetTop) > 0).sort((a, b) => away(a) - away(b))[0];
  };
  const moves = { ArrowLeft: cards[index - 1], ArrowRight: cards[index + 1], ArrowUp: row(-1), ArrowDown: row(1) };
  if (event.key === " ") cards[index].click();
  else if (event.key in moves) moves[event.key]?.focus();
  else return;
  event.preventDefault();
}

for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = (event) => {
    if (event.detail) button.blur(); // After a click, space should move on, and not press the button again.
    actions[button.dataset.action]();
  };
}
cards.forEach((card, index) => {
  card.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    overview.close();
    go(index, !calm.matches);
  };
});

// A swipe turns the page. A tap moves on, or back from the left quarter; at the bottom it only shows the controls.
let touch = null;
$("#stage").onpointerdown = (event) => (touch = event.isPrimary && event.button === 0 ? event : null);
$("#stage").onpointerup = (event) => {
  if (!touch) return;
  const [across, down] = [event.clientX - touch.clientX, event.clientY - touch.clientY];
  touch = null;
  if (Math.abs(across) > Math.max(40, Math.abs(down))) actions[across < 0 ? "next" : "previous"]();
  else if (Math.abs(down) > 40 || (event.pointerType === "touch" && event.clientY > innerHeight - 80)) wake();
  else actions[event.clientX < innerWidth / 4 ? "previous" : "next"]();
};
$("#stage").ontouchend = (event) => event.cancelable && event.preventDefault(); // No click on controls just shown.

let drowsing;
function wake() {
  document.body.classList.add("awake");
  clearTimeout(drowsing);
  drowsing = setTimeout(() => document.body.classList.remove("awake"), 2500);
}
addEventListener("pointermove", (event) => event.pointerType === "mouse" && wake());
$("#controls").onclick = wake;

// Pages opened from files have no origin to check, so each window knows the other as its opener or its child.
addEventListener("message", ({ source, data }) => {
  if (!source || (speaking ? source !== opener : source.opener !== window)) return;
  const index = slides.findIndex((slide) => slide.id === data?.id);
  if (index >= 0) go(index, data.moving, true);
  else if (source !== partner) source.postMessage({ id: slides[current].id }, "*");
  partner = source;
});
addEventListener("hashchange", () => go(linked(), !calm.matches));

if (speaking) {
  document.body.classList.add("speaking");
  document.title = `Speaker view: ${document.title}`;
  $("#speaker").hidden = false;
  $("#stage").hidden = true;
  setInterval(() => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    $("#timer").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    partner?.postMessage({}, "*"); // So that the audience's window finds this one again after a reload.
  }, 500);
}
go(linked(), !calm.matches, true);
if (!speaking) wake();
