// The battle screen's clicks and keys. Each goes to the server as one order, with the revision that was on screen.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const phone = matchMedia("(max-width: 640px)");
  const order = (keys) => emitEvent("order", { ...keys, revision: $("[data-revision]")?.dataset.revision });
  const damageBox = () => $(".damage-entry input");
  const closeMenus = (but) => document.querySelectorAll("details.menu[open]").forEach((menu) => menu === but || (menu.open = false));

  addEventListener("click", (event) => {
    const button = event.target.closest?.("button");
    // The second click of a double click would otherwise act on the battle that the first had changed.
    if (event.detail > 1 && (button || event.target.closest?.(".q-dialog__backdrop"))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const menu = event.target.closest?.("details.menu");
    if (menu && button) menu.querySelector("summary").focus();
    closeMenus(event.target.closest?.("summary") ? menu : null);
    if (button?.dataset.do && button.type === "button") order(button.dataset);
    const at = event.detail < 2 && event.target.closest?.(".hull") && hullbreach.placeAt(event);
    if (at) {
      order({ do: "aim", at });
      if (matchMedia("(pointer: fine)").matches) damageBox().focus({ preventScroll: true });
    }
  }, true);

  addEventListener("change", ({ target }) => target.dataset.do && order({ ...target.dataset, value: target.value }));

  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    order({ ...form.dataset, ...event.submitter?.dataset, ...Object.fromEntries(new FormData(form)) });
    if (form.dataset.do !== "answer") return;
    form.reset();
    answeredAt = event.timeStamp;
  });

  // A roll typed ahead, for a question that never came, must not go in as damage or press a button.
  const TYPING_PAUSE = 1000;
  let answeredAt = -Infinity;
  addEventListener("pointerdown", () => { answeredAt = -Infinity; }, true);
  addEventListener("keydown", (event) => {
    if (event.target.closest?.(".dice-prompt") || event.timeStamp - answeredAt > TYPING_PAUSE) return;
    const typedAhead = /^(\d|Enter| )$/.test(event.key);
    answeredAt = typedAhead ? event.timeStamp : -Infinity;
    if (!typedAhead) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  const cycle = (selector, step) => {
    const all = [...document.querySelectorAll(selector)];
    const now = all.findIndex((one) => one.checked || one.ariaPressed === "true");
    all.at((now + step) % all.length)?.click();
  };
  const KEYS = {
    a: () => $("[data-do=attacker]")?.focus(),
    w: () => cycle("[data-do=weapon]", 1),
    h: () => damageBox().focus(),
    "]": () => cycle("[data-do=show]", 1),
    "[": () => cycle("[data-do=show]", -1),
  };

  addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.repeat || event.altKey || $(".q-dialog")) return;
    if (event.key === "Escape") {
      const menu = target.closest?.("details.menu");
      menu ? menu.querySelector("summary").focus() : target.blur?.();
      return closeMenus();
    }
    // No shortcut is a letter that damage can start with, so they all work while its box is empty.
    const typing = target.matches?.("input:not([type=radio], [type=checkbox]), textarea, select, .q-select *");
    if (typing && !(target === damageBox() && !target.value)) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "u", y: "y" }[key];
    if (/^\d$/.test(key)) return damageBox().focus();
    const button = key && $(`[data-key="${CSS.escape(key)}"]`);
    if (!button && !KEYS[key]) return;
    event.preventDefault();
    button ? button.click() : KEYS[key]();
  });

  // A panel that is drawn again loses the keyboard's place, so find the same control in the new one.
  let focused;
  addEventListener("focusin", ({ target }) => (focused = target));
  const identity = (control) => JSON.stringify({ ...control.dataset, hide: "" });
  const twin = (old) => [...document.querySelectorAll(old.tagName)].find((one) =>
    one.className === old.className && identity(one) === identity(old) &&
    (old.type === "radio" ? one.value === old.value : old.dataset.do || one.textContent === old.textContent));
  new MutationObserver(() => {
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      const old = focused;
      focused = null;
      twin(old)?.focus({ preventScroll: true });
    }
  }).observe(document.documentElement, { childList: true, subtree: true });

  // On a ship too long for its panel, bring what an action changed into view.
  let revision;
  new MutationObserver(() => {
    const now = $("[data-revision]")?.dataset.revision;
    if (now === revision) return;
    revision = now;
    requestAnimationFrame(() => {
      const [panel, lit] = [$(".ship-body"), $(".hull .hb-glow")];
      if (!lit) return;
      const [frame, box] = [panel.getBoundingClientRect(), lit.getBoundingClientRect()];
      if (box.top > frame.bottom - 40 || box.bottom < frame.top + 40) panel.scrollBy(0, box.top - frame.top - 80);
    });
  }).observe(document.documentElement, { childList: true, subtree: true });

  const tellWidth = () => order({ do: "width", narrow: phone.matches ? "yes" : "" });
  phone.addEventListener("change", tellWidth);
  addEventListener("load", () => phone.matches && tellWidth());
})();
