// Know which text on this page is unreleased, and judge the requests that page/tripwire.js shows us.

const drafts = (() => {
  const SHORTEST_BYTES = 8;
  const MOST_LINES = 200;
  const MOST_TEXTS = 50;
  const RECENT_MS = 15_000;
  const CLICK_MS = 1500;

  /** @type {Set<HTMLElement>} The composers that the person has been in. */
  const visited = new Set();
  /** @type {Map<string, number>} Earlier states of a draft, since a site may send one late. */
  const recent = new Map();
  /** @type {Set<string>} Texts that were replaced, or that a click or Enter may have handed over. */
  const pinned = new Set();
  /** @type {Set<string>} The letters of each released text. */
  const released = new Set();
  /** @type {string[]} The values found in the present draft, for a site that reformats lines. */
  let values = [];
  /** @type {Map<string, string[]>} */
  let linesByText = new Map();
  let clickedAt = -Infinity;

  /**
   * @param {Set<string> | Map<string, number>} texts
   */
  function dropOldest(texts) {
    for (const text of texts.keys()) if (texts.size > MOST_TEXTS) texts.delete(text);
  }

  /** @param {string} text */
  function unescaped(text) {
    const bytes = (/** @type {string} */ run) =>
      Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16));
    return text
      .replace(/(?:%[0-9a-f]{2})+/gi, (run) => new TextDecoder().decode(bytes(run)))
      .replace(/\\{1,8}u([0-9a-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
      .replace(/\\{1,8}[nrt]/g, " ");
  }

  /**
   * Only the letters and digits, so that quoting, Markdown and spacing make no difference.
   * @param {string} text
   */
  const lettersOf = (text) => unescaped(text).replace(/[^\p{L}\p{N}]+/gu, "");

  /** @param {string} text */
  function base64In(text) {
    return (unescaped(text).match(/[\w+/-]{12,}/g) ?? []).map((run) => {
      const whole = run.length % 4 === 1 ? run.slice(0, -1) : run;
      const binary = atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
      return new TextDecoder().decode(Uint8Array.from(binary, (each) => each.charCodeAt(0)));
    });
  }

  /**
   * The lines to look for. A short line or one English word would match ordinary requests.
   * @param {string} text
   */
  function linesToFind(text) {
    const lines = text.split("\n").filter((line) => !/^\s*[A-Za-z_]*\s*$/.test(line));
    if (lines.length > MOST_LINES) lines.splice(MOST_LINES / 2, lines.length - MOST_LINES);
    return lines
      .map(lettersOf)
      .filter((line) => new TextEncoder().encode(line).length >= SHORTEST_BYTES)
      .filter((line) => ![...released].some((payload) => payload.includes(line)));
  }

  function unreleasedLines() {
    for (const [text, at] of recent) if (performance.now() - at > RECENT_MS) recent.delete(text);
    const texts = [...composers().map(textOf), ...recent.keys(), ...pinned, ...values];
    linesByText = new Map(texts.map((text) => [text, linesByText.get(text) ?? linesToFind(text)]));
    return [...new Set([...linesByText.values()].flat())];
  }

  function composers() {
    for (const editor of visited) if (!editor.isConnected) visited.delete(editor);
    return [...visited];
  }

  /** @param {string} text */
  function pin(text) {
    pinned.add(text);
    dropOldest(pinned);
  }

  /** @param {string} payload */
  function release(payload) {
    released.add(lettersOf(payload));
    dropOldest(released);
    linesByText.clear();
  }

  listenFirst(["focusin", "keydown", "beforeinput", "input", "paste"], (event) => {
    const editor = composerOf(focusedElement());
    if (!editor) return;
    visited.add(editor);
    if (!event.isTrusted || holds.isReplacing) return;
    const text = textOf(editor);
    recent.set(text, performance.now());
    dropOldest(recent);
    if (event instanceof KeyboardEvent && isEnter(event)) {
      pin(text);
    } else if (event.type !== "focusin") {
      clickedAt = -Infinity;
      // What is still being edited was not taken by the page.
      for (const each of pinned) if (text.startsWith(each)) pinned.delete(each);
    }
  });

  listenFirst(["pointerdown"], (event) => {
    if (!composerOf(targetOf(event))) clickedAt = performance.now();
    for (const editor of composers()) pin(textOf(editor));
  });

  // The tripwire asks twice: whether there is anything to look for, then about the request's text.
  guardFirst(["hushgate-request"], (event) => {
    event.stopImmediatePropagation();
    const wanted = unreleasedLines();
    if (event.detail === null) return wanted.length && event.preventDefault();
    const letters = [event.detail, ...base64In(event.detail)].map(lettersOf).join(" ");
    if (!wanted.some((line) => letters.includes(line))) return;
    event.preventDefault();
    // Say so only if it looks like a send. Sites that send drafts do so on every keystroke.
    const isSend = performance.now() - clickedAt < CLICK_MS;
    if (isSend && !holds.isBusy) overlay.tell(say("tripped"));
  });

  return {
    composers,
    pin,
    release,
    /** @param {string[]} found */
    setValues(found) {
      values = found;
    },
    /** Called for a send, after which text that was typed and deleted must not stop its request. */
    forgetEarlierStates() {
      recent.clear();
      values = [];
      clickedAt = -Infinity;
    },
  };
})();
