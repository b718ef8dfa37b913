"use strict";
// Only the page in view is in the document, so nothing else can be printed or saved with it.

const byId = (id) => document.getElementById(id);
const classTitle = document.title;
const links = [...document.querySelectorAll("#students a")];
const toolbar = document.querySelector("nav");

const pageOf = (link) => byId(link.hash.replace("#student", "page")).content.cloneNode(true);

function withPlayers(page) {
  for (const figure of page.querySelectorAll("[data-clip]")) {
    const clip = byId(`clip-${figure.dataset.clip}`);
    delete figure.dataset.clip;
    if (!clip) {
      figure.append("This recording could not be found.");
      continue;
    }
    const player = document.createElement("audio");
    player.setAttribute("aria-label", figure.textContent);
    figure.append(Object.assign(player, { controls: true, src: clip.textContent }));
  }
  return page;
}

function pointAt(anchor, link) {
  if (link) anchor.href = link.hash;
  else anchor.removeAttribute("href");
}

let openLink;

function show() {
  const place = links.findIndex((link) => link.hash === location.hash);
  const link = links[place];
  const pages = link ? [withPlayers(pageOf(link))] : location.hash === "#everyone" ? links.map(pageOf) : [];
  byId("pages").replaceChildren(...pages);
  byId("class").hidden = pages.length > 0;
  byId("pages").hidden = toolbar.hidden = pages.length === 0;
  toolbar.className = link ? "for-one" : "for-all";
  pointAt(byId("previous"), links[place - 1]);
  pointAt(byId("next"), links[place + 1]);
  document.title = link ? `Pronunciation: ${link.textContent}` : pages.length ? "Pronunciation" : classTitle;
  if (pages.length) scrollTo(0, 0);
  else openLink?.focus();
  openLink = link;
}

// The copy needs no script, so it also opens in the preview of a mail or chat app.
function save() {
  const copy = document.implementation.createHTMLDocument(document.title);
  const head = document.querySelectorAll("meta[charset], meta[name=viewport], meta[http-equiv], style");
  const main = copy.createElement("main");
  copy.documentElement.lang = "en";
  copy.head.prepend(...[...head].map((element) => element.cloneNode(true)));
  main.append(byId("pages").firstElementChild.cloneNode(true));
  copy.body.append(main);

  const file = new Blob(["<!doctype html>\n", copy.documentElement.outerHTML], { type: "text/html" });
  const name = [...openLink.textContent.replace(/[\\/:*?"<>|\p{C}]/gu, "_")].slice(0, 60).join("");
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The browser's own Save would take everyone's marks along.
function saveByKey(event) {
  if (openLink && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    event.preventDefault();
    save();
  }
}

function playAlone(event) {
  for (const player of document.querySelectorAll("audio")) {
    if (player !== event.target) player.pause();
  }
}

byId("print").addEventListener("click", () => print());
byId("save").addEventListener("click", save);
addEventListener("keydown", saveByKey);
addEventListener("play", playAlone, true);
addEventListener("hashchange", show);
show();
