// The panel in which a reader mutes words, outlets and categories, and undoes that.
import { element } from "./element.js";
import { forget, recall, remember } from "./memory.js";
import { say } from "./messages.js";

const LABELS = { words: say("mute_word"), outlets: say("mute_outlet"), categories: say("mute_category") };

// `changed` is called after each choice. Returns the panel, and a function that renews it.
export function choicesPanel(changed) {
  const choose = (change) => (remember(change), changed());
  const summary = element("summary", {});
  const list = element("ul", {});
  const box = (label, onchange) => {
    const input = element("input", { type: "checkbox", onchange });
    return [input, element("label", {}, input, " ", label)];
  };
  const [hidesOpened, hidesOpenedRow] = box(say("hide_opened"), () => choose((memory) => (memory.hidesOpened = hidesOpened.checked)));
  const [showsHidden, showsHiddenRow] = box(say("show_hidden"), changed);
  const fields = { words: element("input", { type: "text", maxLength: 80, autocapitalize: "off" }), outlets: element("select", {}), categories: element("select", {}) };

  const forms = Object.entries(fields).map(([kind, field]) => {
    field.required = true;
    const onsubmit = (event) => {
      event.preventDefault();
      const entries = kind === "words" ? field.value.split(",") : [field.value];
      const added = entries.map((entry) => entry.trim()).filter(Boolean);
      field.value = "";
      choose(({ muted }) => (muted[kind] = [...new Set([...muted[kind], ...added])]));
    };
    return element("form", { onsubmit }, element("label", {}, LABELS[kind], field), element("button", {}, say("mute")));
  });
  const reset = element("button", { onclick: () => confirm(say("forget_sure")) && (forget(), changed()) }, say("forget"));
  const inside = [...forms, list, hidesOpenedRow, showsHiddenRow, element("p", {}, say("stays_here"), " ", reset)];
  const panel = element("details", { className: "news-choices" }, summary, element("div", {}, ...inside));

  function mutedRow(kind, entry, count) {
    const onclick = () => {
      choose(({ muted }) => (muted[kind] = muted[kind].filter((other) => other !== entry)));
      fields[kind].focus(); // the button is gone
    };
    const button = element("button", { onclick, ariaLabel: `${say("unmute")}: ${entry}` }, say("unmute"));
    return element("li", {}, element("span", {}, element("bdi", {}, entry), ` · ${say("hidden_here", count)}`), button);
  }

  // `hiddenBy` counts the page's stories that one entry hides.
  function renew({ stories, fresh, hidden, hiddenBy }) {
    const memory = recall();
    summary.textContent = [say("your_page"), fresh && say("new_since", fresh), hidden && say("hidden_here", hidden)].filter(Boolean).join(" · ");
    hidesOpened.checked = memory.hidesOpened;
    showsHiddenRow.hidden = !hidden;
    const rows = Object.entries(memory.muted).flatMap(([kind, own]) => own.map((entry) => mutedRow(kind, entry, hiddenBy(kind, entry))));
    list.replaceChildren(...rows);
    for (const [kind, name] of [["outlets", "outlet"], ["categories", "category"]]) {
      const names = [...new Set(stories.map((story) => story[name]))].filter((each) => each && !memory.muted[kind].includes(each));
      fields[kind].replaceChildren(new Option(), ...names.sort((one, other) => one.localeCompare(other)).map((each) => new Option(each)));
    }
  }
  summary.ariaLive = "polite";
  return { panel, renew, showsHidden: () => showsHidden.checked };
}
