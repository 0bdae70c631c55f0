// What the validator runs in a page once that has settled.
import axe from "axe-core";

const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

async function accessibility() {
  const { violations } = await axe.run(document, { runOnly: STANDARDS, iframes: false, preload: false });
  return violations.map(({ id, impact, help, nodes }) => {
    const places = nodes.slice(0, 3).map(({ target }) => target.join(" "));
    const more = nodes.length > 3 ? ` and ${nodes.length - 3} more` : "";
    return { kind: id, message: `${help} (${impact}): ${places.join(", ")}${more}` };
  });
}

function overflow() {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth + 1) return [];
  const reaching = [...document.querySelectorAll("body *")].find(
    (element) => element.getBoundingClientRect().right >= scrollWidth - 1,
  );
  const cause = reaching ? `, because of ${reaching.localName}${reaching.id && `#${reaching.id}`}` : "";
  return [
    {
      kind: "overflow",
      message: `In a window ${innerWidth} px wide, the page is ${scrollWidth} px${cause}.`,
    },
  ];
}

Object.assign(window, { riplogProbe: { accessibility, overflow } });
