// Each universe's horizon, drawn from its name: a sky, a moon, and three ridges.

import { hash, s } from "./dom.js";

const WIDTH = 1200;
const HEIGHT = 240;

// From each pack's manifest: a hue, the shapes of the far, middle and near ridges, and whether the moon has a ring.
const LOOKS = JSON.parse(document.getElementById("looks").textContent);
const lookOf = (universe) => LOOKS.find((each) => each.id === universe) ?? LOOKS[0];

// Each draws one stretch of a ridge, from its base line and back to it. `r(a, b)` is a number between the two.
const SHAPES = {
  hills(r) {
    const wide = r(90, 170);
    return [2 * wide, `c${wide * 0.7} 0 ${wide * 0.5} -30 ${wide} -30s${wide * 0.3} 30 ${wide} 30`];
  },
  peaks(r) {
    const [a, b, tall] = [r(35, 80), r(35, 80), r(25, 80)];
    return [
      a + b,
      `l${a * 0.5} ${-tall * 0.55}l${a * 0.15} 4L_${a} ${-tall}l${b * 0.45} ${tall * 0.6}l${b * 0.15} -3L_${a + b} 0`,
    ];
  },
  city(r) {
    const [wide, tall, gap] = [r(18, 44), r(14, 72), r(0, 7)];
    return [wide + gap, `v${-tall}h${wide * 0.25}v-5h${wide * 0.5}v5h${wide * 0.25}v${tall}h${gap}`];
  },
  spires(r) {
    const [wide, tall, gap] = [r(12, 30), r(15, 85), r(2, 26)];
    return [wide + gap, `v${-tall}l${wide / 2 - 1} -9l1 -20l1 20l${wide / 2 - 1} 9v${tall}h${gap}`];
  },
  towers(r) {
    const [tall, gap] = [r(28, 62), r(90, 330)];
    const tower = (high) => `v${-high}h-3l10 -22l10 22h-3v${high}`;
    const wall = "h4v-4h4v4h4v-4h4v4h4";
    return [
      82 + gap,
      `v-14${tower(tall * 0.5)}${wall}${tower(tall)}${wall}${tower(tall * 0.3)}v14q${gap / 2} 22 ${gap} 0`,
    ];
  },
  pines(r) {
    const [w, tall, gap] = [r(6, 11), r(7, 17), r(-3, 16)];
    const side = (way) =>
      `l${w * 0.8} ${way * tall}h${-w * 0.4}l${w * 0.7} ${way * tall}h${-w * 0.3}l${w * 0.6} ${way * tall}`;
    return [2.8 * w + gap, `${side(-1)}${side(1)}h${gap}`];
  },
  roofs(r) {
    const [w, tall, gap] = [r(14, 26), r(8, 26), r(0, 60)];
    return [
      2 * w + gap,
      `v${-tall}h-3l${w + 3} ${-w * 0.8}l${w * 0.4} ${w * 0.3}v-8h4v11L_${2 * w + 3} ${-tall}h-3v${tall}h${gap}`,
    ];
  },
  mesas(r) {
    const [top, tall, gap] = [r(14, 90), r(24, 62), r(60, 220)];
    return [top + 70 + gap, `l30 ${-tall * 0.4}l5 ${-tall * 0.6}h${top}l5 ${tall * 0.6}l30 ${tall * 0.4}h${gap}`];
  },
  cranes(r) {
    const [tall, gap] = [r(35, 66), r(70, 240)];
    return [64 + gap, `v${-tall}h-14v-3l16 -9l52 9v3h-50v${tall - 12}h34v-8h26v20h${gap}`];
  },
};

export const hueOf = (universe) => lookOf(universe).hue;

function chance(seed) {
  return (least, most) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return least + (seed / 2 ** 32) * (most - least);
  };
}

function ridge(shape, base, r) {
  let x = -r(0, 60);
  let path = `M${x} ${HEIGHT}V${base}`;
  while (x < WIDTH) {
    const [wide, part] = SHAPES[shape](r);
    // `L_` is a point measured from where the stretch began.
    path += part.replace(/L_(\S+) (-?[\d.]+)/g, (_, dx, dy) => `L${x + Number(dx)} ${base + Number(dy)}`);
    x += wide;
  }
  return `${path}V${HEIGHT}z`;
}

export function scenery(universe = LOOKS[0].id) {
  const { hue, ridges, ringed_moon: ringed } = lookOf(universe);
  const r = chance(hash(universe));
  const moon = { cx: r(660, 760), cy: r(72, 96) };
  const size = ringed ? 46 : r(22, 32);
  return s(
    "svg.scenery",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true", "--hue": hue },
    Array.from({ length: 70 }, () => s("circle.star", { cx: r(0, WIDTH), cy: r(0, 140), r: r(0.3, 1.1) })),
    [2.3, 1.55].map((times) => s("circle.halo", { ...moon, r: size * times })),
    s("circle.moon", { ...moon, r: size }),
    ringed &&
      s("ellipse.ring", { ...moon, rx: 88, ry: 11, transform: `rotate(-14 ${moon.cx} ${moon.cy})` }),
    ridges.map((shape, at) => s(`path.ridge${at}`, { d: ridge(shape, 168 + at * 29, r) })),
  );
}
