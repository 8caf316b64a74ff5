// Run by measure.py. It replaces the page with a list of its faults.
const LEAST_CONTRAST = 7; // WCAG's level AAA
const faults = new Set();
const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];

function fault(element, what) {
  const line = element.textContent.trim().split("\n")[0].slice(0, 50);
  faults.add(`${element.closest("article").dataset.page}: ${what}: ${line}`);
}

function channels(colour) {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
  return { rgb: [red, green, blue], alpha };
}

function background(element) {
  const { rgb, alpha } = channels(getComputedStyle(element).backgroundColor);
  return alpha ? rgb : background(element.parentElement);
}

function luminance(rgb) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = rgb.map((value) => linear(value / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function checkContrast(element, scheme) {
  const behind = background(element);
  const { rgb, alpha } = channels(getComputedStyle(element).color);
  const seen = rgb.map((value, i) => alpha * value + (1 - alpha) * behind[i]);
  const [dark, light] = [luminance(seen), luminance(behind)].sort((a, b) => a - b);
  const contrast = (light + 0.05) / (dark + 0.05);
  if (contrast < LEAST_CONTRAST) fault(element, `contrast ${contrast.toFixed(1)} in ${scheme}`);
}

// The elements that hold the text of a block's #SBATCH lines.
function directives(code) {
  if (!/^#SBATCH/m.test(code.textContent)) return [];
  const found = [];
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  for (let before = "\n"; texts.nextNode(); before = texts.currentNode.data.at(-1)) {
    const text = texts.currentNode;
    if ((before + text.data).includes("\n#SBATCH")) found.push(text.parentElement);
  }
  return found;
}

function checkColours(scheme) {
  document.body.dataset.mdColorScheme = scheme;
  const lines = all("pre > code").flatMap(directives);
  if (!lines.length) faults.add("no page has an #SBATCH line");
  for (const line of lines) {
    checkContrast(line, scheme);
    if (String(background(line)) === String(background(line.closest("code"))))
      fault(line, `does not stand out in ${scheme}`);
  }
  checkContrast(all("pre > code > .c1")[0], scheme);
}

function checkWidths() {
  if (innerWidth !== 1280) faults.add(`the window is ${innerWidth} pixels wide`);
  for (const box of all(":is(pre > code, table)")) {
    const hidden = box.scrollWidth - box.clientWidth;
    if (hidden > 0) fault(box, `${hidden} pixels are cut off`);
  }
}

addEventListener("load", () => {
  checkWidths();
  // The rest have nothing more to show, and would slow each change of scheme.
  for (const article of document.querySelectorAll("article"))
    if (!article.textContent.includes("#SBATCH")) article.remove();
  document.head.insertAdjacentHTML("beforeend", "<style>* { transition: none !important }</style>");
  ["default", "slate"].forEach(checkColours);
  document.body = Object.assign(document.createElement("body"), {
    id: "faults",
    textContent: [...faults].join("\n"),
  });
});
