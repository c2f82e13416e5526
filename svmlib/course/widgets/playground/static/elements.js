// Making elements and writing numbers. Text always goes in as text, never as markup.
/* exported html, svg, write, renew, fill, numeral, marker, star */

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Set an element's text. Setting the same text again would still cost a layout and a repaint. */
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** Give `parent` the child make(look, i) for each look. A child whose look is unchanged stays. */
function renew(parent, looks, make) {
  while (parent.children.length > looks.length) parent.lastChild.remove();
  looks.forEach((look, i) => {
    const [old, key] = [parent.children[i], JSON.stringify(look)];
    if (old?.key === key) return;
    const child = Object.assign(make(look, i), { key });
    if (old) old.replaceWith(child);
    else parent.append(child);
  });
}

/** A sentence with its {fields} filled in. */
function fill(sentence, fields) {
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => fields[name]);
}

/** A number to at most `digits` digits. JSON has no infinity, so null stands for it. */
function numeral(value, digits = 4) {
  if (value === null) return "∞";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 10 ** Math.max(6, digits));
  const [mantissa, power] = (plain ? String(rounded) : rounded.toExponential()).split("e");
  const raised = (digit) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(digit)];
  const factor = power ? "×10" + [...String(Number(power))].map(raised).join("") : "";
  return mantissa.replace("-", "−") + factor;
}

/** The course's shapes, centred on the origin: a disc for −1 and a triangle for +1. */
function marker(sign, radius) {
  if (sign < 0) return svg("circle", { class: "svm-negative", r: radius });
  const r = 1.35 * radius;
  const points = `0,${-r} ${0.866 * r},${r / 2} ${-0.866 * r},${r / 2}`;
  return svg("polygon", { class: "svm-positive", points });
}

function star(radius) {
  const points = Array.from({ length: 10 }, (_, k) => {
    const [reach, angle] = [k % 2 ? 0.42 * radius : radius, (k * Math.PI) / 5];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
  return svg("polygon", { class: "svm-star", points: points.join(" ") });
}
