/**
 * An app that listens to everything in the capture phase, from the moment that its script runs.
 * `heard` lists what reached it. It leaves out the pointer's way to the widget's button, and
 * the browser's notice that the caret is back where it was.
 */
export const EVENT_LOG = `<script>
  heard = [];
  const types = Object.keys(window).map((key) => key.slice(2))
    .filter((type) => /^(pointer(?!raw)|mouse|key|drag|drop|select)|click|input|menu|^(focus|blur|change|submit)$/.test(type))
    .concat("focusin focusout paste touchstart touchmove touchend compositionstart".split(" "));
  for (const type of types) addEventListener(type, (event) => {
    const isPassing = /over|out|enter|leave|move|selectionchange/.test(type) && !/focus/.test(type);
    const isReporting = document.querySelector("loopback-widget")?.shadowRoot.querySelector(".reporting");
    const isOnWidget = event.target.localName === "loopback-widget";
    if (!isPassing || isReporting || isOnWidget) heard.push(type);
  }, true);
</script>`;
