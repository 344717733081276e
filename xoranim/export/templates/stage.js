// The picture. What is on show stays there until what follows it has been painted, so nothing flashes.
class Stage {
  #element;
  #turn = 0;
  #ahead = null;

  constructor(element) {
    this.#element = element;
  }

  // Resolves to false if the browser would only play the clip without its sound.
  async play(slide) {
    const turn = this.#begin();
    const clip = this.#ahead?.slide === slide ? this.#ahead : this.#load(slide);
    if (clip === this.#ahead) this.#ahead = null;
    const playable = await clip.ready;
    if (turn !== this.#turn) return this.#discard(clip.video);
    if (!playable) return this.rest(slide);
    this.#present(clip.video, slide, turn);
    try {
      await clip.video.play();
    } catch (error) {
      if (turn !== this.#turn) return;
      if (error.name !== "NotAllowedError" || clip.video.muted) return this.rest(slide);
      clip.video.muted = true;
      clip.video.play().catch(() => turn === this.#turn && this.rest(slide));
      return false;
    }
  }

  // Shows a slide's last frame, with no motion.
  async rest(slide) {
    const turn = this.#begin();
    const image = new Image();
    image.alt = "";
    image.src = slide.poster;
    await image.decode().catch(() => (image.alt = slide.alt));
    if (turn === this.#turn) this.#present(image, slide, turn);
  }

  // Has a clip decoded before it is asked for.
  prepare(slide) {
    if (this.#ahead?.slide === slide) return;
    if (this.#ahead) this.#discard(this.#ahead.video);
    this.#ahead = this.#load(slide);
  }

  #begin() {
    for (const layer of this.#element.children) layer.pause?.();
    return ++this.#turn;
  }

  #load(slide) {
    const video = document.createElement("video");
    Object.assign(video, { muted: !slide.sound, playsInline: true, preload: "auto", disablePictureInPicture: true });
    const ready = new Promise((resolve) => {
      video.onloadeddata = () => resolve(true);
      video.onerror = () => resolve(false);
    });
    video.src = slide.clip;
    video.load();
    return { slide, video, ready };
  }

  // A new layer is transparent until the compositor has its picture, so the old one waits beneath it.
  async #present(layer, slide, turn) {
    this.#element.append(layer);
    document.documentElement.style.setProperty("--stage", slide.background);
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    while (turn === this.#turn && layer.previousSibling) this.#discard(layer.previousSibling);
  }

  // A browser has only so many decoders, and does not free one when its element merely leaves the page.
  #discard(layer) {
    layer.remove();
    layer.removeAttribute("src");
    layer.load?.();
  }
}
