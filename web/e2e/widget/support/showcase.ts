import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { App } from "./app.ts";

const FONT = "@fontsource/bungee/files/bungee-latin-400-normal.woff2";

/** A page with the layouts that a copy of the DOM tends to get wrong. */
export const SHOWCASE = `
<style>
  :root { color-scheme: light dark }
  @font-face { font-family: Bungee; src: url(/bungee.woff2) format("woff2") }
  h2 { margin: 0; font: 64px/1 Bungee }
  body { margin: 0; font: 15px/1.5 sans-serif }
  main { max-width: 860px; margin: auto }
  header { position: sticky; top: 0; z-index: 1; display: flex; gap: 16px; padding: 12px;
    background: linear-gradient(90deg, #234, #468); color: white }
  header b::before { content: "★ "; color: gold }
  .cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
  .card { position: relative; padding: 12px; border: 1px solid #8886; border-radius: 10px;
    box-shadow: 0 2px 8px #0003 }
  .badge { position: absolute; top: -8px; right: -8px; rotate: 12deg; padding: 0 8px;
    background: teal; color: white }
  .scroller { height: 110px; overflow: auto; margin: 0; scrollbar-width: none }
  .toast { position: fixed; top: 70px; left: 50%; translate: -50%; padding: 8px; background: #fc6; color: black }
  table { width: 100%; border-collapse: collapse } td, th { border: 1px solid #888; padding: 6px }
  dialog { border: 0; border-radius: 12px } dialog::backdrop { background: #0008 }
</style>
<header><b>Roastery</b><span>Beans</span><span>Orders</span></header>
<section style="height: 1500px"><h2>Far above</h2><div class="toast">Saved</div></section>
<h2>Your order</h2>
<div class="cards">
  <div class="card"><span class="badge">New</span><h3>Ethiopia</h3>
    <p>Notes of <em>jasmine</em> and <a href="#peach">peach</a>, roasted on Monday.</p>
    <button id="add">Add to cart</button> <button disabled>Sold out</button></div>
  <div class="card"><ol class="scroller">${"<li>A bag of beans</li>".repeat(40)}</ol>
    <pre class="scroller" style="height: 60px">${[...Array(30).keys()].join(" grams\n")}</pre></div>
  <div class="card"><label><input type="checkbox"> Gift</label> <select><option>Whole<option>Ground</select>
    <input placeholder="Name"> <textarea></textarea> <progress value="0.6"></progress>
    <details><summary>More</summary>Folded away</details></div>
</div>
<p><svg width="40" height="40" viewBox="0 0 10 10"><circle r="4" transform="translate(5 5)" fill="tomato"/></svg>
  <canvas width="40" height="40"></canvas> <img src="/bean.svg" alt="" width="40">
  <iframe height="40" style="border: 0" srcdoc="<body style='background: #cde'>In a frame"></iframe>
  <shop-price>12</shop-price></p>
<table><tr><th>Bean<th>Price<tr><td>Kenya<td>14<tr><td colspan="2">Free delivery</table>
<ul><li>Fresh<li><p>Fair</p></ul>
<div style="height: 900px"></div>
<dialog><h2>Remove Kenya?</h2><p>It leaves your order.</p><button id="remove">Remove</button></dialog>
<script>
  customElements.define("shop-price", class extends HTMLElement {
    constructor() {
      super();
      document.body.dataset.prices = Number(document.body.dataset.prices ?? 0) + 1;
      this.attachShadow({ mode: "open" }).innerHTML = "<b style='color: green'>€ <slot></slot></b>";
    }
  });
  const pen = document.querySelector("canvas").getContext("2d");
  pen.fillStyle = "purple";
  pen.fillRect(5, 5, 30, 30);
  document.querySelector("[type=checkbox]").checked = true;
  document.querySelector("select").value = "Ground";
  document.querySelector("textarea").value = "Leave it at the door";
  for (const each of document.querySelectorAll(".scroller")) each.scrollTop = 250;
  scrollTo(0, 1500);
</script>`;

const BEAN = `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">
  <ellipse cx="40" cy="40" rx="36" ry="24" fill="brown"/></svg>`;

export async function serveShowcaseFiles(app: App): Promise<void> {
  const font = await readFile(createRequire(import.meta.url).resolve(FONT));
  app.route("/bungee.woff2", (_, response) => response.end(font));
  app.answer("/bean.svg", 200, BEAN, { "Content-Type": "image/svg+xml" });
}
