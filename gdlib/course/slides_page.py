"""What `gdlib present` adds to JupyterLab's page."""

# Sliders are live only in the page that ran their cells, so the page runs each deck it opens.
SCRIPT = """
const until = async (ready) => {
  while (!ready()) await new Promise((wake) => setTimeout(wake, 50));
};
const started = new WeakSet();

// The extension keeps focusing the active cell, which would hand a slider's keys to the deck.
function spareWidgetFocus(cell) {
  cell.focus = (options) => {
    if (!cell.querySelector(".jupyter-widgets :focus")) {
      HTMLElement.prototype.focus.call(cell, options);
    }
  };
}

async function present(panel) {
  if (!panel?.content?.notebookConfig || started.has(panel)) return;
  started.add(panel);
  document.body.dataset.gdlibDeck = "running";
  try {
    await panel.context.ready;
    await panel.sessionContext.ready;
    await until(() => panel.sessionContext.kernelDisplayStatus === "idle");
    await jupyterapp.commands.execute("notebook:run-all-cells");
    for (const { node } of panel.content.widgets) spareWidgetFocus(node);
    panel.content.deselectAll();
    panel.content.activeCellIndex = 0;
    await jupyterapp.commands.execute("deck:start");
    panel.content.activeCell.node.focus();
  } finally {
    document.body.dataset.gdlibDeck = "ready";
  }
}

addEventListener("pointerdown", ({ target }) => {
  target.closest(".jp-Deck .noUi-target")?.querySelector(".noUi-handle").focus();
}, true);

// A presenter's clicker sends these keys. They turn the slide even from a slider.
addEventListener("keydown", (event) => {
  const command = { PageDown: "deck:forward", PageUp: "deck:back" }[event.key];
  if (!command || !document.body.dataset.jpDeckMode) return;
  event.preventDefault();
  event.stopPropagation();
  jupyterapp.commands.execute(command);
}, true);

function fit() {
  document.body.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));
}
addEventListener("resize", fit);
fit();

await until(() => window.jupyterapp);
await jupyterapp.restored;
jupyterapp.shell.currentChanged.connect((shell) => present(shell.currentWidget));
present(jupyterapp.shell.currentWidget);
"""

# --px is one pixel of a 1280 × 720 screen, so a slide looks the same on any projector.
STYLE = """
body[data-gdlib-deck="running"]::after {
  content: "Running the lesson…";
  position: fixed; inset: 0; z-index: 10000;
  display: grid; place-content: center;
  font: 2rem var(--jp-content-font-family);
  background: var(--jp-layout-color0);
  pointer-events: none;
}
.jp-Deck {
  --px: calc(var(--scale) * 1px);
  --jp-content-font-size1: calc(26 * var(--px));
  --jp-content-font-size2: calc(28 * var(--px));
  --jp-content-font-size3: calc(32 * var(--px));
  --jp-content-font-size4: calc(36 * var(--px));
  --jp-content-font-size5: calc(52 * var(--px));
  --jp-content-line-height: 1.35;
  --jp-content-heading-margin-top: 0.3em;
  --jp-content-heading-margin-bottom: 0.3em;
  --jp-code-font-size: calc(18.5 * var(--px));  /* the largest at which 100 columns fit */
  --jp-code-line-height: 1.25;
  --jp-ui-font-size1: calc(20 * var(--px));
  --jp-widgets-font-size: calc(20 * var(--px));
  --jp-widgets-inline-height: calc(30 * var(--px));
  --jp-widgets-inline-label-width: calc(130 * var(--px));
}
.jp-Deck .jp-Cell.jp-deck-mod-layer { position: static; }
.jp-Deck :is(.jp-Collapser, .jp-collapseHeadingButton, .jp-InternalAnchorLink) { display: none; }
.jp-Deck .jp-RenderedHTMLCommon :is(p, ul, ol, table) { margin-bottom: 0.4em; }
.jp-Deck .jp-RenderedHTMLCommon :is(code, table) { font-size: 0.85em; }
.jp-Deck .jp-RenderedText pre { font-size: calc(22 * var(--px)); }
/* The room needs a picture, not the call that made it. */
.jp-Deck .jp-Cell:has(.gdlib-explorer, .jp-RenderedImage) > .jp-Cell-inputWrapper { display: none; }
.jp-Deck .jp-Cell-outputWrapper { margin-bottom: calc(8 * var(--px)); }
.jp-Deck .widget-slider { max-width: calc(1000 * var(--px)) !important; }
.jp-Deck .widget-slider .noUi-handle { background: var(--jp-brand-color1); scale: var(--scale); }
.jp-Deck .widget-readout { min-width: 5em; max-width: none; }
.jp-Deck .gdlib-explorer > .widget-gridbox { zoom: var(--scale); }
.jp-Deck .gdlib-explorer .gdlib-sentence { font-size: 22px; }
.jp-Deck-DesignTools { display: none; }
.jp-Deck-Remote { zoom: 0.6; }
"""
