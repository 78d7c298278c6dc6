// The clocks run in the page, so that Playwright's own delays are not counted.
window.stopwatch = (() => {
  const PATIENCE = 60000; // milliseconds; only a failure waits this long
  const GRACE = 500; // milliseconds for a picture to show once the kernel has finished

  const nextFrame = () => new Promise(requestAnimationFrame);

  // A message posted during a frame arrives once that frame is laid out and painted.
  const painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  // A function that says whether a new picture has come since it was last called.
  function changes(root, selector) {
    let shown = root.querySelector(selector).outerHTML;
    return () => {
      const picture = root.querySelector(selector);
      if (!picture || picture.complete === false) return false;
      const before = shown;
      shown = picture.outerHTML;
      return shown !== before;
    };
  }

  // Calls `look` in every frame, until `stopwatch.result()` asks for the tally.
  function watch(tally, look) {
    let watching = true;
    stopwatch.result = () => ((watching = false), tally);
    (async () => {
      while ((await nextFrame()) && watching) look();
    })();
  }

  // The slider moves that the kernel has yet to finish.
  const unanswered = new Set();
  jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect(
    (_, { direction, msg }) => {
      if (direction === "send" && msg.header.msg_type === "comm_msg")
        unanswered.add(msg.header.msg_id);
      else if (msg.content.execution_state === "idle") unanswered.delete(msg.parent_header.msg_id);
    },
  );

  function stillBusy(since) {
    if (performance.now() - since > PATIENCE) throw new Error("The kernel did not answer a move.");
    return unanswered.size > 0;
  }

  return {
    // Milliseconds from the next key press to a new picture, or null if none comes.
    timePress(root, selector) {
      const changed = changes(root, selector);
      const delay = new Promise((resolve) =>
        addEventListener("keydown", resolve, { capture: true, once: true }),
      ).then(async ({ timeStamp }) => {
        let busy = timeStamp;
        while ((await nextFrame()) && !changed()) {
          if (stillBusy(timeStamp)) busy = performance.now();
          if (performance.now() - busy > GRACE) return null;
        }
        await painted();
        return performance.now() - timeStamp;
      });
      stopwatch.result = () => delay;
    },

    async quiet() {
      const start = performance.now();
      do await nextFrame();
      while (stillBusy(start));
      await nextFrame();
    },

    countPictures(root, selector) {
      const changed = changes(root, selector);
      const tally = { pictures: 0 };
      watch(tally, () => (tally.pictures += changed()));
    },

    // By cell index, milliseconds from the kernel starting a cell to its explorer being drawn.
    timeExplorers(panel, selector) {
      const started = new Map();
      panel.sessionContext.session.kernel.iopubMessage.connect((_, message) => {
        if (message.header.msg_type === "execute_input")
          started.set(message.content.execution_count, Date.parse(message.header.date));
      });
      const tally = {};
      watch(tally, () =>
        panel.content.widgets.forEach(({ node, model }, index) => {
          if (!(index in tally) && started.has(model.executionCount) && node.querySelector(selector))
            tally[index] = Date.now() - started.get(model.executionCount);
        }),
      );
    },
  };
})();
