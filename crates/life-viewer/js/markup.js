// Pages that were written for LifeViewer. Such a page may name its own class and tag in <meta name="LifeViewer">.

function markupSettings() {
  const words = document.querySelector('meta[name="LifeViewer"]')?.getAttribute("content")?.trim().split(/\s+/) ?? [];
  const [block, holder] = [`div.${CSS.escape(words[0] || "viewer")}`, CSS.escape(words[1] || "textarea")];
  return { block, holder };
}

/** @param {Element | null} block */
function viewerFor(block) {
  const holder = block?.querySelector(markupSettings().holder);
  const viewer = document.createElement("life-viewer");
  // A forum breaks the lines of a pattern with <br>.
  viewer.textContent =
    holder instanceof HTMLTextAreaElement ? holder.value : holder instanceof HTMLElement ? holder.innerText : "";
  return viewer;
}

function replaceCanvases() {
  const { block: selector, holder } = markupSettings();
  for (const block of document.querySelectorAll(selector)) {
    const canvas = block.querySelector("canvas");
    if (!canvas || !block.querySelector(holder)) continue;
    const viewer = viewerFor(block);
    // A canvas that states no size is too small.
    viewer.style.width = `${Math.max(canvas.width, 480)}px`;
    viewer.style.height = `${Math.max(canvas.height, 360)}px`;
    canvas.replaceWith(viewer);
  }
}

/** @param {Element} link LifeViewer's links "Show in Viewer" call this. */
function updateViewer(link) {
  const dialog = addTo(document.body, "dialog", { ariaLabel: "Pattern viewer" });
  const viewer = dialog.appendChild(viewerFor(link.closest(markupSettings().block)));
  const close = addTo(dialog, "button", { textContent: "Close" });
  Object.assign(dialog.style, { padding: "8px", border: "none", borderRadius: "12px" });
  Object.assign(viewer.style, { height: "min(560px, 75vh)" });
  Object.assign(close.style, { display: "block", margin: "8px 0 0 auto" });
  close.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  return false;
}

if (!customElements.get("life-viewer")) {
  customElements.define("life-viewer", LifeViewer);
  Object.assign(globalThis, { updateViewer });
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", replaceCanvases);
  else replaceCanvases();
}
