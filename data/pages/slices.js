// Draws slices of the volumes that src/jobs/report/slices.cpp packs into the page: a byte for each
// cell of one lattice, x fastest.
"use strict";

const palettes = {
  dose: [[30, 60, 200], [0, 190, 230], [40, 200, 70], [250, 230, 30], [230, 30, 20]],
  difference: [[20, 70, 220], [140, 180, 250], [245, 245, 245], [250, 160, 130], [215, 20, 20]],
  gamma: [[20, 130, 60], [200, 235, 150], [250, 150, 30], [230, 30, 20], [150, 0, 120]],
};
const outlineColours = ["#fff", "#f6f", "#ff8", "#8ff", "#fa6", "#8f8", "#aaf", "#f99"];

function colourOf(palette, byte) {
  const place = (byte - 1) / 254 * (palette.length - 1);
  const low = Math.min(Math.floor(place), palette.length - 2);
  // Gamma changes its colour at once where it passes 1.
  const share = palette === palettes.gamma && low === 1 ? 0 : place - low;
  return palette[low].map((from, i) => from + share * (palette[low + 1][i] - from));
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function added(parent, name, text = "") {
  const child = parent.appendChild(document.createElement(name));
  child.textContent = text;
  return child;
}

async function showSlices(root, data) {
  const {counts, corner, step} = data;
  const [density, outlines, ...values] =
    await Promise.all([data.density, data.outlines, ...data.maps.map(map => map.bytes)].map(unpacked));
  const strides = [1, counts[0], counts[0] * counts[1]];
  const place = [...data.through];

  const controls = added(root, "p");
  const plane = added(controls, "select");
  for (const [name, normal] of [["Axial", 2], ["Coronal", 1], ["Sagittal", 0]]) plane.add(new Option(name, normal));
  const slider = Object.assign(added(controls, "input"), {type: "range", min: 0});
  plane.ariaLabel = "Plane";
  slider.ariaLabel = "Slice";
  const position = added(controls, "span");
  const grid = Object.assign(added(root, "div"), {className: "maps"});
  const canvases = data.maps.map(map => {
    const figure = added(grid, "figure");
    const canvas = added(figure, "canvas");
    const caption = added(figure, "figcaption", `${map.title}: ${map.low}`);
    const colours = Array.from({length: 64}, (_, i) => `rgb(${colourOf(palettes[map.palette], 4 * i + 1)})`);
    Object.assign(added(caption, "span"), {className: "bar"}).style.background = `linear-gradient(to right, ${colours})`;
    caption.append(map.high);
    return canvas;
  });
  const legend = added(root, "p", data.names.length ? "Outlined: " : "");
  data.names.forEach((name, i) => {
    added(legend, "span", name).style.cssText = `background: #222; color: ${outlineColours[i]}; padding: 0 .4em; print-color-adjust: exact`;
    legend.append(" ");
  });

  function draw() {
    const normal = Number(plane.value);
    const [across, up] = [0, 1, 2].filter(axis => axis !== normal);
    const [width, height] = [counts[across], counts[up]];
    const downwards = up === 1 && data.sides[1] === "AP";
    const cell = (i, j) =>
      place[normal] * strides[normal] + i * strides[across] + (downwards ? j : height - 1 - j) * strides[up];
    slider.max = counts[normal] - 1;
    slider.value = place[normal];
    position.textContent = ` ${"xyz"[normal]} = ${(corner[normal] + (place[normal] + 0.5) * step).toFixed(1)} cm`;

    canvases.forEach((canvas, number) => {
      const image = new ImageData(width, height);
      const palette = palettes[data.maps[number].palette];
      for (let j = 0; j < height; ++j) {
        for (let i = 0; i < width; ++i) {
          const [grey, byte] = [density[cell(i, j)], values[number][cell(i, j)]];
          const colour = byte ? colourOf(palette, byte).map(own => 0.65 * own + 0.35 * grey) : [grey, grey, grey];
          image.data.set([...colour, 255], 4 * (j * width + i));
        }
      }
      const small = Object.assign(document.createElement("canvas"), {width, height});
      small.getContext("2d").putImageData(image, 0, 0);
      const zoom = Math.ceil(700 / Math.max(width, height));
      const pen = Object.assign(canvas, {width: zoom * width, height: zoom * height}).getContext("2d");
      pen.drawImage(small, 0, 0, canvas.width, canvas.height);

      data.names.forEach((_, bit) => {
        const inside = (i, j) => outlines[cell(i, j)] >> bit & 1;
        pen.fillStyle = outlineColours[bit];
        for (let j = 1; j < height; ++j) {
          for (let i = 1; i < width; ++i) {
            if (inside(i, j) !== inside(i - 1, j)) pen.fillRect(zoom * i, zoom * j, 1.5, zoom);
            if (inside(i, j) !== inside(i, j - 1)) pen.fillRect(zoom * i, zoom * j, zoom, 1.5);
          }
        }
      });
      if (!data.sides.length) return;
      Object.assign(pen, {fillStyle: "#fff", font: "22px sans-serif"});
      pen.fillText(data.sides[across][0], 6, canvas.height / 2);
      pen.fillText(data.sides[across][1], canvas.width - 22, canvas.height / 2);
      pen.fillText(data.sides[up][downwards ? 0 : 1], canvas.width / 2, 24);
    });
  }

  function moveTo(slice) {
    place[plane.value] = Math.max(0, Math.min(slice, counts[plane.value] - 1));
    draw();
  }
  plane.onchange = draw;
  slider.oninput = () => moveTo(Number(slider.value));
  grid.addEventListener("wheel", event => {
    event.preventDefault();
    moveTo(place[plane.value] + Math.sign(event.deltaY));
  }, {passive: false});
  draw();
}

showSlices(document.getElementById("slices"), JSON.parse(document.getElementById("volumes").textContent));
